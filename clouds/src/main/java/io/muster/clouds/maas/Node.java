package io.muster.clouds.maas;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.muster.core.diagnosis.CloudError;
import io.muster.core.diagnosis.Finding;
import io.muster.core.diagnosis.Operation;
import io.muster.core.event.Instance;
import io.muster.provisioning.cloud.CloudException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A machine as MAAS shows it. */
record Node(
        @JsonProperty("system_id") String id,
        String hostname,
        int status,
        @JsonProperty("status_name") String statusName,
        @JsonProperty("status_message") @Nullable String statusMessage,
        @JsonProperty("error_description") @Nullable String errorDescription,
        @Nullable String owner,
        boolean locked,
        @JsonProperty("power_state") @Nullable String powerState,
        @JsonProperty("power_type") @Nullable String powerType,
        @JsonProperty("commissioning_status_name") @Nullable String commissioning,
        @Nullable String architecture,
        @Nullable String osystem,
        @JsonProperty("distro_series") @Nullable String series,
        @JsonProperty("ephemeral_deploy") @Nullable Boolean ephemeral,

        @JsonProperty("current_installation_result_id") @Nullable
        Long installationLog,

        @JsonProperty("cpu_count") int cores,
        @JsonProperty("memory") long memoryMib,
        Name zone,
        @Nullable Name pool,
        @JsonProperty("tag_names") List<String> tags,
        @JsonProperty("ip_addresses") List<String> addresses,
        @JsonProperty("workload_annotations") Map<String, String> annotations,
        @JsonProperty("boot_disk") @Nullable Name bootDisk,
        @JsonProperty("blockdevice_set") List<BlockDevice> disks,
        @JsonProperty("boot_interface") @Nullable Name bootInterface,
        @JsonProperty("interface_set") List<Nic> nics) {

    record Name(String name) {}

    State state() {
        return State.of(status);
    }

    List<String> path() {
        return List.of("machines", id);
    }

    List<String> pathOf(String collection) {
        return List.of("nodes", id, collection);
    }

    Optional<BlockDevice> disk(String name) {
        return disks.stream().filter(disk -> disk.name().equals(name)).findFirst();
    }

    Optional<Nic> nic(String name) {
        return nics.stream().filter(nic -> nic.name().equals(name)).findFirst();
    }

    boolean bootsFrom(String disk) {
        return new Name(disk).equals(bootDisk);
    }

    Instance instance() {
        String first = address();
        List<String> all =
                Stream.concat(Stream.ofNullable(first), addresses.stream()).toList();
        return new Instance(id, statusName, zone.name(), first, null, hostname, all);
    }

    /** Before 3.5, a node without disks does so whatever its flag says. */
    boolean runsFromMemory() {
        return Boolean.TRUE.equals(ephemeral) || disks.isEmpty();
    }

    boolean hasPowerControl() {
        return !"manual".equals(powerType) && !"".equals(powerType);
    }

    /** Before 3.5, MAAS answers a start before it has tried, and tells of a failure only in an event. */
    Optional<CloudError> failedStart() {
        return Optional.ofNullable(statusMessage)
                .filter(event -> event.startsWith("Failed to power on node") && !"on".equals(powerState))
                .map(event -> CloudError.of(Operation.CREATE, null, null, "Node " + hostname + ": " + event));
    }

    /** Whether any interface would get an address, without which MAAS deploys no node. */
    boolean hasUsableLink() {
        return nics.stream()
                .flatMap(nic -> nic.links().stream())
                .anyMatch(link -> !link.has(MaasInterface.Mode.LINK_UP));
    }

    /** One of the interface that it boots from, or of a bond or bridge on that. MAAS lists them in the order of its own ids. */
    private @Nullable String address() {
        return firstAddress(nics.stream()
                        .filter(nic -> standsOnBootInterface(nic, false))
                        .flatMap(Nic::addresses))
                .or(() -> firstAddress(nics.stream()
                        .filter(nic -> standsOnBootInterface(nic, true))
                        .flatMap(Nic::addresses)))
                .or(() -> firstAddress(addresses.stream()))
                .orElse(null);
    }

    private boolean standsOnBootInterface(Nic nic, boolean mayBeTagged) {
        return new Name(nic.name()).equals(bootInterface)
                || ((mayBeTagged || !nic.is(MaasInterface.Kind.VLAN))
                        && nic.parents().stream()
                                .flatMap(name -> nic(name).stream())
                                .anyMatch(parent -> standsOnBootInterface(parent, mayBeTagged)));
    }

    /** IPv4 first. */
    private static Optional<String> firstAddress(Stream<String> addresses) {
        return addresses.min(Comparator.comparing(address -> address.contains(":")));
    }

    /** Its failed state, which is the error's code, and MAAS's reason for it. */
    CloudError failure(Operation operation) {
        String lastEvent = requireNonNullElse(statusMessage, "");
        String reason = Optional.ofNullable(errorDescription)
                .filter(text -> !text.isBlank() && (lastEvent.contains(text) || !Marks.isOldError(this, text)))
                .orElse("MAAS gives no reason, as when its time limit has passed."
                        + (lastEvent.isBlank() ? "" : " The last event: " + lastEvent));
        return CloudError.of(
                operation, null, statusName, "Node " + hostname + " is in state " + statusName + ": " + reason);
    }

    /** The words stay the same for as long as the state does, so that a long wait is logged once. */
    CloudException busy(Operation operation, String rule) {
        return CloudException.of(
                Finding.BUSY, operation, "Node " + hostname + " is in state " + statusName + ", and " + rule + ".");
    }

    /** MAAS refuses every write to a locked node, and does not say why. */
    Node requireUnlocked(Operation operation, String deed) {
        if (locked) {
            throw CloudException.of(
                    Finding.BUSY,
                    operation,
                    "Node " + hostname + " is locked, and cannot be " + deed + " until it is unlocked.");
        }
        return this;
    }

    Node requireReady() {
        if (state() != State.READY) {
            throw busy(Operation.CREATE, "only a Ready node can be taken");
        }
        return this;
    }
}
