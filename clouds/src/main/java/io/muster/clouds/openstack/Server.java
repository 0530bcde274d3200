package io.muster.clouds.openstack;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.muster.core.diagnosis.CloudError;
import io.muster.core.diagnosis.Operation;
import io.muster.core.event.Instance;
import io.muster.provisioning.cloud.Scrubber;
import io.muster.provisioning.cloud.Sighting;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A server as Nova shows it. One in a cell that is down has little but an id and a status. */
record Server(
        String id,
        String status,
        @Nullable String name,
        @Nullable List<String> tags,
        @Nullable Instant updated,
        @Nullable Fault fault,
        @Nullable Map<String, List<Address>> addresses,
        @JsonProperty("OS-EXT-SRV-ATTR:hostname") @Nullable String hostname,
        @JsonProperty("OS-EXT-STS:task_state") @Nullable String taskState,

        @JsonProperty("OS-EXT-AZ:availability_zone") @Nullable
        String zone,

        @JsonProperty("os-extended-volumes:volumes_attached") @Nullable
        List<Attachment> volumes)
        implements Api.Item {

    /** Nova gives up on a volume that is slow to fill, cannot delete it in that state, and names it nowhere else. */
    private static final Pattern UNFINISHED_VOLUME =
            Pattern.compile("Volume ([0-9a-f-]{36}) did not finish being created");

    /** The status stays as it was during these tasks. An unshelve ends by spawning. */
    private static final Pattern POWER_TASK =
            Pattern.compile("powering-(on|off)|(un)?shelving.*|spawning|reboot.*|(un)?pausing|suspending|resuming");

    record Fault(String message) {
        /**
         * A fault's own code is left out. It is no HTTP status, only the default of some exception's class: 500 for
         * nearly all, and a 400 or 404 from deep inside a build would make a passing trouble look like a wrong spec.
         */
        CloudError error() {
            return CloudError.of(Operation.CREATE, null, null, Scrubber.scrub(message, List.of()));
        }
    }

    record Address(
            String addr,
            int version,
            @JsonProperty("OS-EXT-IPS:type") @Nullable String type) {}

    record Attachment(
            String id,
            @JsonProperty("delete_on_termination") boolean deleteOnTermination) {}

    boolean existsWith(List<String> wantedTags) {
        return !isDeleted() && tags != null && tags.containsAll(wantedTags);
    }

    String token() {
        return Marks.tokenIn(allTags());
    }

    List<String> allTags() {
        return requireNonNullElse(tags, List.of());
    }

    /** Nova has no status for this: the old one stays until the server is gone. */
    boolean isDeleting() {
        return "deleting".equals(taskState) || "soft-deleting".equals(taskState);
    }

    boolean isSoftDeleted() {
        return status.equals("SOFT_DELETED");
    }

    boolean isDeleted() {
        return status.equals("DELETED");
    }

    boolean isEnding() {
        return isDeleting() || isSoftDeleted() || isDeleted();
    }

    /** Those that Nova is to delete with the server, which leaves out any that somebody just attached. */
    List<String> ownVolumeIds() {
        Stream<String> attached = Stream.ofNullable(volumes)
                .flatMap(List::stream)
                .filter(Attachment::deleteOnTermination)
                .map(Attachment::id);
        Stream<String> givenUp = Stream.ofNullable(fault)
                .flatMap(each -> UNFINISHED_VOLUME.matcher(each.message()).results())
                .map(match -> match.group(1));
        return Stream.concat(givenUp, attached).toList();
    }

    Sighting.Condition condition(StopBy stopBy) {
        if (isEnding()) {
            return Sighting.Condition.GONE;
        }
        if (taskState != null
                && !status.equals("BUILD")
                && POWER_TASK.matcher(taskState).matches()) {
            return Sighting.Condition.SWITCHING;
        }
        return switch (status) {
            case "BUILD" -> Sighting.Condition.STARTING;
            case "ACTIVE", "MIGRATING", "PASSWORD" -> Sighting.Condition.RUNNING;
            case "ERROR" -> Sighting.Condition.FAILED;
            case "UNKNOWN" -> Sighting.Condition.UNREACHABLE;
            case "REBOOT", "HARD_REBOOT" -> Sighting.Condition.SWITCHING;
            case "SHELVED", "SHELVED_OFFLOADED" -> Sighting.Condition.STOPPED;
            // Where servers are shelved, one that is only shut off is still billed, so a stop has work to do.
            case "SHUTOFF" -> stopBy == StopBy.STOP ? Sighting.Condition.STOPPED : Sighting.Condition.IDLE;
            case "REBUILD", "RESIZE", "VERIFY_RESIZE", "REVERT_RESIZE", "PAUSED", "SUSPENDED", "RESCUE" ->
                Sighting.Condition.IDLE;
            default -> Sighting.Condition.UNRECOGNISED;
        };
    }

    Instance instance() {
        String knownZone = zone == null || zone.isEmpty() ? null : zone;
        List<Address> all = allAddresses();
        return new Instance(
                id,
                status,
                knownZone,
                first(all, "fixed"),
                first(all, "floating"),
                hostname,
                all.stream().map(Address::addr).toList());
    }

    Sighting sighting(String token, StopBy stopBy) {
        Instance instance = instance();
        return new Sighting(
                token, instance, condition(stopBy), fault == null ? null : fault.error(), 0, instance.allAddresses());
    }

    /** IPv4 first, and the same one every time. */
    private static @Nullable String first(List<Address> all, String type) {
        return all.stream()
                .filter(address -> requireNonNullElse(address.type(), "fixed").equals(type))
                .min(Comparator.comparingInt(Address::version))
                .map(Address::addr)
                .orElse(null);
    }

    private List<Address> allAddresses() {
        return Stream.ofNullable(addresses)
                .flatMap(byNetwork -> new TreeMap<>(byNetwork).values().stream())
                .flatMap(List::stream)
                .toList();
    }
}
