package io.muster.clouds.azure;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.muster.clouds.common.calls.Call;
import io.muster.clouds.common.calls.Url;
import io.muster.core.diagnosis.Finding;
import io.muster.core.diagnosis.Operation;
import io.muster.core.json.Json;
import io.muster.core.lifecycle.Warrant;
import io.muster.provisioning.cloud.CloudException;
import io.muster.provisioning.cloud.Job;
import io.muster.provisioning.cloud.KeptVolumes;
import io.muster.provisioning.cloud.VolumeJob;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Kept volumes. Each is a managed disk that is named after its token, so that a repeated create makes no second one. No attempt's disk
 * has such a name, and nothing here sends a whole VM, which would detach the disks that it left out.
 */
record ManagedDisks(Arm arm, Writes writes) implements KeptVolumes {
    /** Every size takes it, so the volume can follow its machine to any. */
    private static final String USUAL_TYPE = "StandardSSD_LRS";

    private static final String VOLUME = "muster-volume";
    private static final String INFIX = "-kept-";

    /** With the infix and a token's 32 digits, this fills the 80 characters of a disk's name. */
    private static final int MAX_PREFIX = 42;

    /** Throws if somebody has told Azure to delete a kept volume with this VM. */
    static void checkNoneGoesWith(Arm arm, Resource vm) {
        vm.disks().stream()
                .filter(Profiles.Disk::goesWithVm)
                .flatMap(disk -> disk.part().stream())
                .filter(part -> part.name().toLowerCase(Locale.ROOT).contains(INFIX))
                .filter(part -> part.read(arm, Operation.DESTROY)
                        .filter(disk -> disk.tagMap().containsKey(VOLUME))
                        .isPresent())
                .findFirst()
                .ifPresent(part -> {
                    throw CloudException.of(
                            Finding.IN_THE_WAY,
                            Operation.DESTROY,
                            "Kept volume " + part.name()
                                    + " would be deleted with the VM. Detach it, or set its deleteOption to Detach.");
                });
    }

    @Override
    public String create(VolumeJob volume) {
        Part part = part(volume);
        String type = requireNonNullElse(volume.type(), USUAL_TYPE);
        ObjectNode body =
                Json.MAPPER.createObjectNode().put("location", arm.account().location());
        body.putObject("tags")
                .put(Marks.INSTALLATION, volume.installation())
                .put(Marks.TOKEN, volume.token())
                .put(VOLUME, volume.machine() + "/" + volume.name());
        body.putObject("sku").put("name", type);
        // A zone-redundant disk is in every zone, and may name none.
        if (volume.zone() != null && !type.endsWith("_ZRS")) {
            body.putArray("zones").add(volume.zone());
        }
        body.putObject("properties")
                .put("diskSizeGB", volume.sizeGb())
                .putObject("creationData")
                .put("createOption", "Empty");
        writes.send(part, Call.of(Operation.CREATE, "PUT", part.url(arm)).withJson(body));
        return part.id();
    }

    /** If the last write about it was accepted and has failed, this throws the reason, once. */
    @Override
    public Optional<Disk> find(VolumeJob volume) {
        Part part = part(volume);
        boolean underWay = writes.isRunning(part);
        writes.raiseFailure(part, List.of());
        return (volume.id() == null ? marked(volume, Operation.OBSERVE) : own(volume, Operation.OBSERVE))
                .map(disk -> new Disk(
                        part.id(),
                        requireNonNullElse(disk.properties().diskSizeGB(), 0),
                        underWay ? Condition.BUSY : condition(disk),
                        holders(disk),
                        disk.state()));
    }

    @Override
    public void attach(Job job, VolumeJob volume) {
        Marks marks = Marks.of(arm.account(), job);
        Part part = part(volume);
        List<Profiles.Disk> attached = marks.requireVm(arm, Operation.CONFIGURE).disks();
        if (attached.stream().anyMatch(disk -> part.name().equalsIgnoreCase(disk.name()))) {
            return;
        }
        Set<Integer> taken =
                attached.stream().flatMap(disk -> Stream.ofNullable(disk.lun())).collect(toSet());
        ObjectNode body = Json.MAPPER.createObjectNode();
        body.putArray("dataDisksToAttach")
                .addObject()
                .put("diskId", part.id())
                .put(
                        "lun",
                        IntStream.rangeClosed(0, taken.size())
                                .filter(lun -> !taken.contains(lun))
                                .min()
                                .orElseThrow())
                // The fastest types, and the largest disks, can have no cache.
                .put("caching", "None")
                .put("deleteOption", "Detach");
        Url url = marks.part(Part.Kind.VM).action(arm, "attachDetachDataDisks");
        writes.send(part, Call.of(Operation.CONFIGURE, "POST", url).withJson(body));
    }

    @Override
    public void grow(VolumeJob volume) {
        resize(part(volume), volume.sizeGb());
    }

    @Override
    public void delete(VolumeJob volume, Warrant warrant) {
        Part part = part(volume);
        if (own(volume, Operation.DESTROY).isPresent()) {
            writes.send(part, Call.of(Operation.DESTROY, "DELETE", part.url(arm)));
        }
    }

    @Override
    public void unmark(VolumeJob volume) {
        marked(volume, Operation.CONFIGURE)
                .ifPresent(disk ->
                        new Tags(arm).delete(part(volume), disk, Set.of(Marks.INSTALLATION, Marks.TOKEN, VOLUME)));
    }

    void resize(Part disk, int sizeGb) {
        ObjectNode body = Json.MAPPER.createObjectNode();
        body.putObject("properties").put("diskSizeGB", sizeGb);
        writes.send(disk, Call.of(Operation.CONFIGURE, "PATCH", disk.url(arm)).withJson(body));
    }

    private Part part(VolumeJob volume) {
        String prefix = volume.machine() + "-" + volume.name();
        String name = prefix.substring(0, Math.min(prefix.length(), MAX_PREFIX))
                + INFIX
                + volume.token().replace("-", "");
        return new Part(Part.Kind.DISK, arm.account().inGroup(Part.Kind.DISK.type) + "/" + name);
    }

    private Optional<Resource> marked(VolumeJob volume, Operation operation) {
        return part(volume).read(arm, operation).filter(disk -> hasMark(volume, disk));
    }

    /** One that has lost its mark is neither said to be gone nor deleted. */
    private Optional<Resource> own(VolumeJob volume, Operation operation) {
        Optional<Resource> disk = part(volume).read(arm, operation);
        if (disk.isPresent() && !hasMark(volume, disk.get())) {
            throw Marks.notOurs(operation, part(volume), volume.token());
        }
        return disk;
    }

    /** Failed describes the last operation. A disk that a VM has is sound, and only its growth has failed. */
    private Condition condition(Resource disk) {
        if (disk.hasFailed()) {
            return holders(disk).isEmpty() ? Condition.BROKEN : Condition.SETTLED;
        }
        return disk.hasSucceeded() ? Condition.SETTLED : Condition.BUSY;
    }

    private static boolean hasMark(VolumeJob volume, Resource disk) {
        return volume.token().equals(disk.tagMap().get(Marks.TOKEN));
    }

    /** Compute spells a group as it likes. */
    private List<String> holders(Resource disk) {
        return Stream.concat(
                        Stream.ofNullable(disk.managedBy()),
                        Stream.ofNullable(disk.managedByExtended()).flatMap(List::stream))
                .filter(id -> !id.isEmpty())
                .map(id -> Part.parse(Part.Kind.VM, id)
                        .filter(vm -> vm.isInSubscriptionOf(arm.account()))
                        .map(vm ->
                                Marks.none(arm.account(), vm).part(Part.Kind.VM).id())
                        .orElse(id))
                .distinct()
                .toList();
    }
}
