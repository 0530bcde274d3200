package io.muster.simulator.maas;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import io.muster.simulator.http.Refusal;
import io.muster.simulator.maas.control.MaasAct;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A machine. A call changes a copy from {@link Nodes}, which is kept only if the call succeeds. */
@JsonAutoDetect(fieldVisibility = JsonAutoDetect.Visibility.ANY, isGetterVisibility = JsonAutoDetect.Visibility.NONE)
final class Node {
    private static final int EVENTS_KEPT = 20;

    record Event(long id, Instant created, String level, String type, String description) {}

    String systemId = "";
    String hostname = "";
    String zone = "";
    String pool = "";
    List<String> tags = List.of();
    int cores;
    int memoryMib;
    long bootDisk;
    long bootInterface;
    List<Disk> disks = new ArrayList<>();
    List<Nic> nics = new ArrayList<>();

    Status status = Status.READY;
    boolean locked;
    boolean switchedOff;
    /** The last power action failed, and the BMC has not been asked since. */
    boolean powerError;

    int deployments;
    String stopMode = "";
    boolean wasDeployedWhenBroken;
    MaasAct.Defect defect = MaasAct.Defect.NONE;
    String agentName = "";
    String series = "";
    String userData = "";
    String errorDescription = "";
    Map<String, String> annotations = new TreeMap<>();
    List<String> erasures = new ArrayList<>();
    List<Event> events = new ArrayList<>();

    @Nullable
    String owner;

    /** When the deployment, erasure or release that is under way ends. */
    @Nullable
    Instant due;

    @Nullable
    String deployFailure;

    @Nullable
    String releaseFailure;

    @Nullable
    String startFailure;

    String powerState() {
        if (defect == MaasAct.Defect.MANUAL_POWER) {
            return "unknown";
        }
        return powerError ? "error" : isOn() ? "on" : "off";
    }

    String powerType() {
        return switch (defect) {
            case NO_POWER_TYPE -> "";
            case MANUAL_POWER -> "manual";
            default -> "ipmi";
        };
    }

    /** A deployment starts one, which outlasts the release. */
    boolean hasInstallationLog() {
        return deployments > 0;
    }

    boolean isOn() {
        return !switchedOff && (status == Status.DEPLOYED || status == Status.DEPLOYING);
    }

    Stream<Volume> volumes() {
        return disks.stream().flatMap(disk -> Stream.concat(Stream.of(disk), disk.partitions.stream()));
    }

    Stream<Nic.Link> links() {
        return nics.stream().flatMap(nic -> nic.links.stream());
    }

    Stream<Nic> childrenOf(Nic parent) {
        return nics.stream().filter(nic -> nic.parents.contains(parent.id));
    }

    List<Nic> parentsOf(Nic child) {
        return child.parents.stream()
                .flatMap(id -> nics.stream().filter(nic -> nic.id == id))
                .toList();
    }

    List<String> parentNames(Nic child) {
        return parentsOf(child).stream().map(nic -> nic.name).sorted().toList();
    }

    boolean isMounted(String mountPoint) {
        return volumes()
                .anyMatch(volume -> volume.filesystem != null && mountPoint.equals(volume.filesystem.mountPoint()));
    }

    void log(Event event) {
        events.add(event);
        if (events.size() > EVENTS_KEPT) {
            events.remove(0);
        }
    }

    /** Refuses a call with a 409 unless the node is in one of these states. */
    void require(String refusal, Status... allowed) {
        if (!List.of(allowed).contains(status)) {
            throw new Refusal(409, refusal);
        }
    }
}
