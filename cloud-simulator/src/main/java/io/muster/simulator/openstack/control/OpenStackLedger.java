package io.muster.simulator.openstack.control;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What exists in the simulated OpenStack, oldest first. What is being deleted still exists. */
public record OpenStackLedger(
        List<ServerEntry> servers,
        List<PortEntry> ports,
        List<VolumeEntry> volumes,
        List<FloatingIpEntry> floatingIps,
        List<ImageEntry> images,
        Created created) {

    /**
     * A server.
     *
     * @param flavor the flavor's name
     * @param image the image's id; null if it boots from a volume
     * @param userData decoded from base64
     * @param foreign whether the operator added it as somebody else's
     */
    public record ServerEntry(
            String id,
            String name,
            String status,
            @Nullable String taskState,
            @Nullable String fault,
            List<String> tags,
            Map<String, String> metadata,
            String flavor,
            @Nullable String zone,
            @Nullable String image,
            @Nullable String keyName,
            List<String> securityGroups,
            @Nullable String userData,
            boolean locked,
            boolean foreign,
            int reboots) {}

    /** A port, with its network's name. */
    public record PortEntry(
            String id,
            String name,
            String network,
            String address,
            @Nullable String serverId) {}

    public record VolumeEntry(
            String id,
            String name,
            String status,
            int sizeGb,
            String type,
            Map<String, String> metadata,
            @Nullable String image,
            @Nullable String serverId) {}

    public record FloatingIpEntry(
            String id,
            String address,
            String description,
            @Nullable String portId) {}

    public record ImageEntry(String id, String name, String status) {}

    /** How many were ever created, those since deleted and those that the operator added included. */
    public record Created(long servers, long ports, long volumes, long floatingIps) {}

    /** Whether no server, port, volume or floating IP is left. */
    public boolean nothingLeft() {
        return servers.isEmpty() && ports.isEmpty() && volumes.isEmpty() && floatingIps.isEmpty();
    }
}
