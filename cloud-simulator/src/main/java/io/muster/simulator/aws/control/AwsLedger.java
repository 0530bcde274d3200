package io.muster.simulator.aws.control;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What exists in the simulated AWS, oldest first, whether or not a describe shows it yet.
 *
 * @param instances those that are shutting down included
 * @param terminated the records that EC2 keeps for an hour
 * @param launched how many instances there ever were
 */
public record AwsLedger(
        List<InstanceEntry> instances,
        List<InstanceEntry> terminated,
        List<VolumeEntry> volumes,
        List<InterfaceEntry> interfaces,
        List<ImageEntry> images,
        long launched) {

    /**
     * An instance.
     *
     * @param reason the state reason's message
     * @param userData decoded from base64
     */
    public record InstanceEntry(
            String id,
            String state,
            @Nullable String reason,
            Map<String, String> tags,
            String clientToken,
            String type,
            String image,
            String zone,
            String subnet,
            List<String> securityGroups,
            @Nullable String keyName,
            @Nullable String instanceProfile,
            @Nullable String userData,
            boolean spot,
            int reboots) {}

    /** A volume. Its {@code device} is the one that it has or last had, and empty if it was never attached. */
    public record VolumeEntry(
            String id,
            String device,
            int sizeGb,
            String type,
            @Nullable String kmsKey,
            Map<String, String> tags,
            @Nullable String instanceId,
            String zone,
            String state,
            boolean deleteOnTermination) {}

    public record InterfaceEntry(
            String id,
            String address,
            @Nullable String publicAddress,
            Map<String, String> tags,
            @Nullable String instanceId) {}

    public record ImageEntry(String id, String name, String owner) {}

    /** Whether no instance, volume or network interface is left. */
    public boolean nothingLeft() {
        return instances.isEmpty() && volumes.isEmpty() && interfaces.isEmpty();
    }
}
