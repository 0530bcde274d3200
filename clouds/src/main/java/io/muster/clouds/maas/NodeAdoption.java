package io.muster.clouds.maas;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.muster.core.diagnosis.Operation;
import io.muster.core.event.Launch;
import io.muster.core.event.Traits;
import io.muster.core.spec.Hardware;
import io.muster.core.spec.Placement;
import io.muster.provisioning.cloud.Adoption;
import io.muster.provisioning.cloud.Job;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Takes over the Deployed nodes of the account's user, and hands nodes back. It writes nothing but annotations. */
record NodeAdoption(Api api, Catalog catalog) implements Adoption {
    private static final Pattern ID_OR_HOSTNAME = Pattern.compile("[\\w-]{1,63}");

    @Override
    public List<Candidate> all() {
        return api.ownNodes().stream()
                .filter(node -> node.state() == State.DEPLOYED)
                .map(node -> candidate(node, Marks.owner(node)))
                .toList();
    }

    @Override
    public Optional<Found> inspect(String id) {
        if (!ID_OR_HOSTNAME.matcher(id).matches()) {
            return Optional.empty();
        }
        return api.machine(Operation.CREATE, id)
                .or(() -> api.machineCalled(Operation.CREATE, id))
                .filter(node -> !node.state().isBeingReleased())
                .map(node -> found(adoptable(id, node)));
    }

    @Override
    public void mark(Job job) {
        String id = requireNonNull(job.instanceId());
        Node node = adoptable(
                id,
                api.machine(Operation.CONFIGURE, id).orElseThrow(() -> Adoption.refusal(id, "MAAS has deleted it")));
        if (!Marks.token(node).equals(job.token())) {
            Map<String, String> marks =
                    Marks.ofAdoption(job, new Ownership(api).lastAllocationId(Operation.CONFIGURE, node));
            owner(Operation.CONFIGURE, node).ifPresent(former -> marks.putAll(Marks.revoking(node, former.token())));
            annotate(node, marks);
        }
    }

    @Override
    public boolean unmark(Job job) {
        String id = requireNonNull(job.instanceId());
        Optional<Node> ours = new Ownership(api).node(Operation.CONFIGURE, job.token(), id);
        if (ours.isEmpty()) {
            return api.machine(Operation.CONFIGURE, id)
                    .filter(node -> isOfOurUser(node) && !node.state().isBeingReleased())
                    .isPresent();
        }
        Node node = ours.get().requireUnlocked(Operation.CONFIGURE, "handed back");
        Map<String, String> marks = Marks.none();
        marks.putAll(Marks.revoking(node, job.token()));
        annotate(node, marks);
        return true;
    }

    private Node adoptable(String id, Node node) {
        if (node.state() != State.DEPLOYED) {
            throw Adoption.refusal(id, "it is " + node.statusName() + ", and only a Deployed node can be");
        } else if (!isOfOurUser(node)) {
            throw Adoption.refusal(
                    id, "it does not belong to user " + api.user().username() + ", and only its owner can mark it");
        } else if (node.locked()) {
            throw Adoption.refusal(id, "it is locked, and so cannot be marked");
        }
        return node;
    }

    private Found found(Node node) {
        Images images = catalog.images();
        List<String> imageNames =
                images.namesOf(requireNonNullElse(node.osystem(), ""), requireNonNullElse(node.series(), ""));
        Launch launch = new Launch(
                api.identity(),
                new Placement(null, node.zone().name(), null),
                imageNames.stream().filter(images::has).findFirst().orElse(null),
                Map.of(Resolver.NODE, node.id()),
                Map.of(),
                true);
        Hardware hardware = new Hardware(node.cores(), (int) Math.min(node.memoryMib(), Integer.MAX_VALUE));
        Traits traits = new Traits(imageNames, List.of(), hardware, List.of(), List.of(), null, null, disks(node));
        return new Found(candidate(node, owner(Operation.CREATE, node)), node.instance(), launch, traits);
    }

    /** A release gives them to the node's next user, so their data is lost with it. */
    private static List<Traits.Disk> disks(Node node) {
        return node.disks().stream()
                .filter(disk -> !disk.isVirtual())
                .map(disk -> new Traits.Disk(
                        disk.name(), (int) (disk.size() / StoragePlan.GB), node.bootsFrom(disk.name()), true))
                .toList();
    }

    private Optional<Marks.Owner> owner(Operation operation, Node node) {
        return Marks.owner(node).or(() -> new Ownership(api).byItsLog(operation, node));
    }

    private boolean isOfOurUser(Node node) {
        return api.user().username().equals(node.owner());
    }

    private void annotate(Node node, Map<String, String> marks) {
        Marks.toSet(node, marks).ifPresent(change -> api.write(Operation.CONFIGURE, change));
    }

    private static Candidate candidate(Node node, Optional<Marks.Owner> owner) {
        return new Candidate(
                node.id(),
                node.hostname(),
                node.statusName(),
                owner.map(Marks.Owner::installation).orElse(null),
                owner.map(Marks.Owner::token).orElse(""),
                Marks.machine(node));
    }
}
