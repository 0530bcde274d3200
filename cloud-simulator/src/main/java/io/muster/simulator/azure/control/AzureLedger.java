package io.muster.simulator.azure.control;

import java.util.List;
import java.util.Map;

/**
 * What exists in the subscription. Text that does not apply is empty.
 *
 * @param created how many there ever were, by Azure's name for the kind, such as {@code virtualMachines}
 */
public record AzureLedger(
        List<VmEntry> vms,
        List<NicEntry> nics,
        List<DiskEntry> disks,
        List<PublicIpEntry> publicIps,
        Map<String, Long> created) {
    public record VmEntry(
            String id,
            String name,
            String provisioningState,
            String powerState,
            String size,
            String zone,
            String os,
            String image,
            String computerName,
            String adminUser,
            String sshKey,
            String customData,
            String securityType,
            int reboots,
            Map<String, String> tags) {}

    public record NicEntry(
            String id,
            String provisioningState,
            String vm,
            String subnet,
            String address,
            String securityGroup,
            List<String> backendPools,
            Map<String, String> tags) {}

    /** {@code deleteOption} is what its VM says of it. */
    public record DiskEntry(
            String id,
            String vm,
            String deleteOption,
            boolean root,
            String zone,
            int sizeGb,
            String type,
            String encryptionSet,
            Map<String, String> tags) {}

    public record PublicIpEntry(String id, String address, String zone, Map<String, String> tags) {}

    public boolean nothingLeft() {
        return vms.isEmpty() && nics.isEmpty() && disks.isEmpty() && publicIps.isEmpty();
    }
}
