package io.muster.clouds.azure;

import io.muster.core.diagnosis.CloudError;
import io.muster.core.event.Instance;
import io.muster.provisioning.cloud.Sighting;
import io.muster.provisioning.cloud.Sighting.Condition;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What reads showed of one attempt's public address, NIC and VM. */
record AttemptResources(Marks marks, Map<Part.Kind, Resource> resources, InstanceView view, PartReader reader) {
    static final String RUNNING = "running";

    private static final Set<Condition> AT_REST = Set.of(Condition.RUNNING, Condition.STOPPED, Condition.IDLE);

    /** Of which the VM, if it is there, was read with its instance view. */
    static AttemptResources of(Marks marks, Map<Part.Kind, Resource> resources, PartReader reader) {
        resources.values().forEach(reader::remember);
        InstanceView view = Optional.ofNullable(resources.get(Part.Kind.VM))
                .map(Resource::view)
                .orElse(InstanceView.NONE);
        return new AttemptResources(marks, resources, view, reader);
    }

    Optional<Resource> get(Part.Kind kind) {
        return Optional.ofNullable(resources.get(kind));
    }

    /** The first that has failed, in the order of making. */
    Optional<Part> failed() {
        return Stream.of(Part.Kind.values())
                .filter(kind -> get(kind).filter(Resource::hasFailed).isPresent())
                .map(marks::part)
                .findFirst();
    }

    Condition condition() {
        Resource vm = resources.get(Part.Kind.VM);
        if (vm == null) {
            return withoutVm();
        }
        return switch (vm.state()) {
            case "creating" -> Condition.STARTING;
            case "updating", "migrating" ->
                view.power()
                        .map(AttemptResources::byPower)
                        .filter(AT_REST::contains)
                        .orElse(Condition.SWITCHING);
            case "succeeded" -> view.power().map(AttemptResources::byPower).orElse(Condition.UNREACHABLE);
            case "failed", "canceled" -> marks.isAdopted() || cameUpAfterAll() ? despiteFailure() : Condition.FAILED;
            case "deleting" -> Condition.GONE;
            default -> Condition.UNRECOGNISED;
        };
    }

    /**
     * For a VM that is known to have been whole. Azure shows one whose start has failed just as one whose create has, so {@link #condition}
     * cannot tell that it is only stopped.
     */
    Condition conditionInService() {
        Resource vm = resources.get(Part.Kind.VM);
        if (vm != null && vm.hasFailed()) {
            return despiteFailure();
        }
        // A restart shows in nothing else.
        return vm != null && vm.state().equals("updating") ? Condition.SWITCHING : condition();
    }

    Sighting as(Condition condition, @Nullable CloudError fault) {
        Optional<Resource> vm = get(Part.Kind.VM);
        List<Resource.Addresses> configurations =
                nics().stream().flatMap(nic -> nic.configurations().stream()).toList();
        Optional<Resource.Addresses> main = configurations.stream().findFirst();
        Instance instance = new Instance(
                marks.part(Part.Kind.VM).id(),
                vm.map(this::state).orElse(Sighting.NOT_MADE),
                vm.flatMap(Resource::zone).orElse(null),
                main.map(Resource.Addresses::privateIPAddress).orElse(null),
                main.flatMap(this::publicAddress).orElse(null),
                vm.map(found -> found.properties().osProfile())
                        .map(Profiles.Guest::computerName)
                        .orElse(null),
                configurations.stream()
                        .flatMap(each ->
                                Stream.concat(Stream.ofNullable(each.privateIPAddress()), publicAddress(each).stream()))
                        .toList());
        return new Sighting(marks.token(), instance, condition, fault);
    }

    /** The main one first, and none if that is not to be seen, so that no other's address is taken for its. */
    List<Resource> nics() {
        List<Part> attached = get(Part.Kind.VM)
                .filter(vm -> !vm.isDeleting())
                .map(Resource::nics)
                .orElse(List.of());
        Optional<Resource> main =
                marks.isAdopted() ? attached.stream().findFirst().flatMap(reader::read) : get(Part.Kind.NIC);
        return main.stream()
                .flatMap(first -> Stream.concat(
                        Stream.of(first),
                        attached.stream()
                                .filter(nic -> !nic.id().equalsIgnoreCase(first.id()))
                                .flatMap(nic -> reader.read(nic).stream())))
                .toList();
    }

    private Optional<String> publicAddress(Resource.Addresses configuration) {
        return configuration
                .publicIp()
                .flatMap(reader::read)
                .map(ip -> ip.properties().ipAddress());
    }

    private Condition despiteFailure() {
        return view.power()
                .map(AttemptResources::byPower)
                .filter(AT_REST::contains)
                .orElse(Condition.FAILED);
    }

    private Condition withoutVm() {
        if (resources.values().stream().anyMatch(Resource::isDeleting)) {
            return Condition.GONE;
        }
        if (failed().isPresent()) {
            return Condition.FAILED;
        }
        return resources.values().stream().allMatch(Resource::hasSucceeded) ? Condition.INCOMPLETE : Condition.STARTING;
    }

    private String state(Resource vm) {
        return vm.hasSucceeded() || (vm.hasFailed() && condition() != Condition.FAILED)
                ? view.power().orElse("unknown")
                : vm.state();
    }

    /** Failed describes the last operation, and not the VM. */
    private boolean cameUpAfterAll() {
        return isPoweredOn()
                && view.failure().isPresent()
                && !view.guestFailed()
                && get(Part.Kind.NIC).filter(Resource::hasSucceeded).isPresent();
    }

    private boolean isPoweredOn() {
        return view.power().filter(RUNNING::equals).isPresent();
    }

    private static Condition byPower(String power) {
        return switch (power) {
            case RUNNING -> Condition.RUNNING;
            case "starting", "stopping", "deallocating" -> Condition.SWITCHING;
            case "deallocated" -> Condition.STOPPED;
            // It is powered off, and keeps its host and its bill.
            case "stopped" -> Condition.IDLE;
            case "unknown" -> Condition.UNREACHABLE;
            default -> Condition.UNRECOGNISED;
        };
    }
}
