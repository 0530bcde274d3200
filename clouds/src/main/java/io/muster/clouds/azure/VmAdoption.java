package io.muster.clouds.azure;

import io.muster.clouds.common.calls.Url;
import io.muster.core.diagnosis.Operation;
import io.muster.core.event.Launch;
import io.muster.core.spec.Hardware;
import io.muster.core.spec.Placement;
import io.muster.core.text.Texts;
import io.muster.provisioning.cloud.Adoption;
import io.muster.provisioning.cloud.Job;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Takes over a VM of the account's subscription and location by tagging it. Its NICs and disks are read from it each time, and get no mark. */
record VmAdoption(
        Arm arm, Writes writes, Listing listing, Sizes sizes, Supplier<String> identity, Map<String, Resource> listed)
        implements Adoption {
    private static final String SCALE_SET = "it is a member of a scale set";

    @Override
    public List<Candidate> all() {
        Url url = arm.url(arm.account().inSubscription(Part.Kind.VM.type), Arm.COMPUTE);
        List<Resource> vms = arm.list(Operation.OBSERVE, url, Resource.Listing.class);
        Map<String, InstanceView> views = listing.views();
        return vms.stream()
                .filter(vm -> !vm.isDeleting() && obstacle(vm).isEmpty())
                .flatMap(vm -> Part.parse(Part.Kind.VM, vm.id())
                        .map(part -> candidate(part, vm, views.getOrDefault(vm.id(), InstanceView.NONE)))
                        .stream())
                .toList();
    }

    @Override
    public Optional<Found> inspect(String id) {
        return locate(id)
                .flatMap(part -> read(part, Operation.CREATE)
                        .filter(vm -> !vm.isDeleting())
                        .map(vm -> describe(id, part, vm)));
    }

    @Override
    public Adoption afterReading(List<String> ids) {
        return new VmAdoption(arm, writes, listing, sizes, identity, listing.byId());
    }

    /** A stray's parts lose their marks first. They would otherwise be listed as what is left of its former attempt. */
    @Override
    public void mark(Job job) {
        Marks marks = Marks.of(arm.account(), job);
        Part part = marks.part(Part.Kind.VM);
        Resource vm = read(part, Operation.CONFIGURE).orElseThrow(() -> part.missing(Operation.CONFIGURE));
        String former = vm.tagMap().get(Marks.TOKEN);
        if (former != null && !former.equals(job.token())) {
            unmarkParts(marks, vm, former, List.of());
        }
        new Tags(arm).merge(part, vm, marks.ownTags(job.installation()));
        // A VM of this name may have been deleted a moment ago, and this one would be listed as going too.
        writes.forget(part);
        listing.include(marks);
    }

    /** The VM goes last, so that no part is ever listed without it. */
    @Override
    public boolean unmark(Job job) {
        Marks marks = Marks.of(arm.account(), job);
        Part part = marks.part(Part.Kind.VM);
        Optional<Resource> vm = part.read(arm, Operation.CONFIGURE).filter(found -> !found.isDeleting());
        vm.ifPresent(found -> {
            unmarkParts(marks, found, job.token(), marks.disks(job));
            unmark(part, found, job.token());
        });
        return vm.isPresent();
    }

    /** Those that the VM has now, and those that were made with it and have since been detached. */
    private void unmarkParts(Marks marks, Resource vm, String token, List<Part> disks) {
        PartReader reader = new PartReader(arm, Operation.CONFIGURE);
        Stream<Part> addresses = vm.nics().stream()
                .flatMap(nic -> reader.read(nic).stream())
                .flatMap(nic -> nic.configurations().stream())
                .flatMap(configuration -> configuration.publicIp().stream());
        Map<String, Part> parts = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        Stream.of(
                        vm.nics().stream(),
                        addresses,
                        vm.disks().stream().flatMap(disk -> disk.part().stream()),
                        Stream.of(marks.part(Part.Kind.NIC), marks.part(Part.Kind.PUBLIC_IP)),
                        disks.stream())
                .flatMap(Function.identity())
                .forEach(part -> parts.put(part.id(), part));
        parts.values().forEach(part -> reader.read(part).ifPresent(resource -> unmark(part, resource, token)));
    }

    private void unmark(Part part, Resource resource, String token) {
        if (token.equals(resource.tagMap().get(Marks.TOKEN))) {
            new Tags(arm).delete(part, resource, Marks.NAMES);
        }
    }

    /** A name is that of a VM in the account's group. Empty for what can be no VM's name or id. */
    private Optional<Part> locate(String id) {
        AzureConnector account = arm.account();
        if (id.toLowerCase(Locale.ROOT).contains("/providers/microsoft.compute/virtualmachinescalesets/")) {
            throw Adoption.refusal(id, SCALE_SET);
        }
        Optional<Part> part =
                Part.parse(Part.Kind.VM, id.startsWith("/") ? id : account.inGroup(Part.Kind.VM.type) + "/" + id);
        if (part.isPresent() && !part.get().isInSubscriptionOf(account)) {
            throw Adoption.refusal(id, "it is in another subscription than the account");
        }
        return part;
    }

    private Optional<Resource> read(Part vm, Operation operation) {
        return Optional.ofNullable(listed.get(vm.id().toLowerCase(Locale.ROOT))).or(() -> vm.read(arm, operation));
    }

    private Optional<String> obstacle(Resource vm) {
        if (vm.properties().virtualMachineScaleSet() != null
                || (vm.managedBy() != null && !vm.managedBy().isEmpty())) {
            return Optional.of(SCALE_SET);
        }
        return Optional.ofNullable(vm.location())
                .filter(location -> !arm.account().isAt(location))
                .map(location -> "it is in " + Texts.quoted(location) + ", and the account is for "
                        + arm.account().location());
    }

    private Found describe(String id, Part part, Resource vm) {
        obstacle(vm).ifPresent(why -> {
            throw Adoption.refusal(id, why);
        });
        Marks marks = Marks.none(arm.account(), part);
        PartReader reader = new PartReader(arm, Operation.CREATE, listed);
        AttemptResources found = AttemptResources.of(marks, Map.of(Part.Kind.VM, vm), reader);
        List<Resource> nics = found.nics();
        if (nics.isEmpty()) {
            throw Adoption.refusal(id, "the account cannot read its network interface");
        }
        VmTraits traits = new VmTraits(vm, nics, reader);
        Optional<Sizes.Size> size = traits.size().map(name -> sizes.byName().get(name));
        Launch launch = new Launch(
                identity.get(),
                new Placement(
                        traits.size().orElse(null),
                        vm.zone().orElse(null),
                        traits.subnets().findFirst().orElse(null)),
                traits.imageId().orElse(null),
                Map.of(Marks.ADOPTED_VM, marks.part(Part.Kind.VM).id()),
                size.map(known -> Quotas.demand(known, false)).orElse(Map.of()),
                true);
        Hardware hardware = size.filter(known -> known.memoryMib() > 0)
                .map(known -> new Hardware((int) known.cores(), known.memoryMib()))
                .orElse(null);
        return new Found(
                candidate(part, vm, vm.view()),
                found.as(found.condition(), null).instance(),
                launch,
                traits.with(hardware));
    }

    /** A copy has its original's token under another name, and belongs to no attempt. */
    private Candidate candidate(Part part, Resource vm, InstanceView view) {
        return new Candidate(
                Marks.none(arm.account(), part).part(Part.Kind.VM).id(),
                vm.name(),
                view.power().orElse(vm.state()),
                vm.tagMap().get(Marks.INSTALLATION),
                Marks.on(arm.account(), Part.Kind.VM, vm).map(Marks::token).orElse(""),
                vm.name().replaceFirst("-[0-9a-f]{32}$", ""));
    }
}
