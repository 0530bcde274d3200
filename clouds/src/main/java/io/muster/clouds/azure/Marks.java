package io.muster.clouds.azure;

import static java.util.Objects.requireNonNull;

import io.muster.core.diagnosis.Finding;
import io.muster.core.diagnosis.Operation;
import io.muster.core.spec.Build;
import io.muster.provisioning.cloud.CloudException;
import io.muster.provisioning.cloud.Job;
import io.muster.provisioning.cloud.Sighting;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The names and tags by which an attempt's resources are found, and shown to be its own. */
record Marks(AzureConnector account, String group, String vmName, String token) {
    static final String INSTALLATION = "muster-installation";

    static final String TOKEN = "muster-token";
    /** A copy or a restored backup gets the original's tags under another name. This tag gives it away. */
    private static final String VM_NAME = "muster-vm";

    static final Set<String> NAMES = Set.of(INSTALLATION, TOKEN, VM_NAME);

    /** The key in {@link Launch#ids} of an adopted VM's id. */
    static final String ADOPTED_VM = "vm";

    /** Azure ignores case, and a VM whose id were spelled in two ways would be taken for its own twin. */
    Marks {
        vmName = vmName.toLowerCase(Locale.ROOT);
    }

    static Marks of(AzureConnector account, Job job) {
        if (job.launch().adopted()) {
            return of(
                    account,
                    new Part(Part.Kind.VM, requireNonNull(job.launch().ids().get(ADOPTED_VM))),
                    job.token());
        }
        String prefix = job.name().substring(0, Math.min(job.name().length(), AzureProvider.MAX_PREFIX));
        return new Marks(
                account, account.resourceGroup(), prefix + "-" + job.token().replace("-", ""), job.token());
    }

    /** For a VM of the account's subscription, whoever made it. */
    static Marks none(AzureConnector account, Part vm) {
        return of(account, vm, "");
    }

    static Marks of(AzureConnector account, Sighting sighting) {
        return of(account, new Part(Part.Kind.VM, sighting.instance().id()), sighting.token());
    }

    private static Marks of(AzureConnector account, Part vm, String token) {
        return new Marks(account, vm.group(), vm.name(), token);
    }

    /** Empty unless the resource's tags name an attempt, and its own name agrees. */
    static Optional<Marks> on(AzureConnector account, Part.Kind kind, Resource resource) {
        Map<String, String> tags = resource.tagMap();
        String group = Part.parse(kind, resource.id()).map(Part::group).orElse(account.resourceGroup());
        return Optional.of(new Marks(account, group, tags.getOrDefault(VM_NAME, ""), tags.getOrDefault(TOKEN, "")))
                .filter(marks -> !marks.token().isEmpty()
                        && marks.owns(kind)
                        && marks.part(kind).name().equalsIgnoreCase(resource.name()));
    }

    /** Muster names what it makes after the attempt's token, and an adoption's token is newer than its VM. */
    boolean isAdopted() {
        return token.isEmpty() || !vmName.endsWith(token.replace("-", ""));
    }

    boolean isInOtherGroup() {
        return !group.equals(account.resourceGroup());
    }

    /** Of an adopted machine only the VM is marked, labelled and deleted. */
    private boolean owns(Part.Kind kind) {
        return kind == Part.Kind.VM || !isAdopted();
    }

    /** All that the attempt may have made itself, in the order of deleting. */
    List<Part> chain() {
        return Part.CHAIN.stream().filter(this::owns).map(this::part).toList();
    }

    Part part(Part.Kind kind) {
        return new Part(kind, account.inGroup(group, kind.type) + "/" + vmName + kind.suffix);
    }

    /** Disk 0 holds the system. The volumes follow, and then the image's own data disks. */
    Part disk(int number) {
        return new Part(Part.Kind.DISK, part(Part.Kind.DISK).id() + number);
    }

    /** The public address, NIC and VM, each of which needs the one before. */
    List<Part> inOrderOfMaking(Build build) {
        return Stream.of(Part.Kind.PUBLIC_IP, Part.Kind.NIC, Part.Kind.VM)
                .filter(kind -> kind != Part.Kind.PUBLIC_IP || build.wantsPublicIp())
                .filter(this::owns)
                .map(this::part)
                .toList();
    }

    List<Part> disks(Job job) {
        if (isAdopted()) {
            return List.of();
        }
        return IntStream.rangeClosed(
                        0,
                        job.spec().build().volumes().size()
                                + Image.dataLunsIn(job.launch()).size())
                .mapToObj(this::disk)
                .toList();
    }

    Map<String, String> tags(Job job) {
        Map<String, String> tags = new TreeMap<>(job.spec().labels());
        tags.putAll(ownTags(job.installation()));
        return tags;
    }

    Map<String, String> ownTags(String installation) {
        return Map.of(INSTALLATION, installation, TOKEN, token, VM_NAME, vmName);
    }

    static CloudException notOurs(Operation operation, Part part, String token) {
        return CloudException.of(
                Finding.NOT_OURS,
                operation,
                part.id() + " lacks the tag " + TOKEN + "=" + token + ", and is left alone.");
    }

    /** Like {@link #read}, for a VM that must exist. */
    Resource requireVm(Arm arm, Operation operation) {
        Part vm = part(Part.Kind.VM);
        return read(arm, operation, vm).orElseThrow(() -> vm.missing(operation));
    }

    /** Reads a part by its name, and fails rather than return one that is not proven to be this attempt's. */
    Optional<Resource> read(Arm arm, Operation operation, Part part) {
        return part.read(arm, operation).map(resource -> {
            // Azure makes the disks and does not promise to tag them. Their names hold the token.
            String untagged = part.kind() == Part.Kind.DISK ? token : "";
            if (!resource.tagMap().getOrDefault(TOKEN, untagged).equals(token)) {
                throw notOurs(operation, part, token);
            }
            return resource;
        });
    }
}
