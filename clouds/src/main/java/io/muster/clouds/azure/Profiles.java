package io.muster.clouds.azure;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The sections of a VM's model. One that another tool made may lack any field. */
final class Profiles {
    private Profiles() {}

    record Hardware(@Nullable String vmSize) {}

    record Storage(
            @Nullable ImageReference imageReference,
            @Nullable Disk osDisk,
            @Nullable List<Disk> dataDisks) {}

    record ImageReference(
            @Nullable String id,
            @Nullable String publisher,
            @Nullable String offer,
            @Nullable String sku,
            @Nullable String version,
            @Nullable String exactVersion) {}

    /** The system's disk has no {@code lun}, and no disk of a deallocated VM has a size here. */
    record Disk(
            @Nullable String name,
            @Nullable Integer lun,
            @Nullable Integer diskSizeGB,
            @Nullable String deleteOption,
            @Nullable ManagedDisk managedDisk,
            @Nullable JsonNode diffDiskSettings) {
        /** Empty for one that is a blob in a storage account. */
        Optional<Part> part() {
            return Optional.ofNullable(managedDisk).flatMap(managed -> Part.parse(Part.Kind.DISK, managed.id()));
        }

        /** An ephemeral disk is on the VM's host, and always does. */
        boolean goesWithVm() {
            return "Delete".equalsIgnoreCase(deleteOption)
                    || (diffDiskSettings != null && diffDiskSettings.has("option"));
        }
    }

    record ManagedDisk(@Nullable String id) {}

    record Guest(@Nullable String computerName, @Nullable Linux linuxConfiguration) {}

    record Linux(@Nullable Ssh ssh) {}

    record Ssh(@Nullable List<PublicKey> publicKeys) {}

    record PublicKey(@Nullable String keyData) {}

    record Network(@Nullable List<Nic> networkInterfaces) {
        /** The primary one first. */
        List<String> ids() {
            return Stream.ofNullable(networkInterfaces)
                    .flatMap(List::stream)
                    .sorted(Comparator.comparing(nic -> nic.properties() == null
                            || !Boolean.TRUE.equals(nic.properties().primary())))
                    .flatMap(nic -> Stream.ofNullable(nic.id()))
                    .toList();
        }
    }

    record Nic(@Nullable String id, @Nullable NicRole properties) {}

    record NicRole(@Nullable Boolean primary) {}

    record Diagnostics(@Nullable BootDiagnostics bootDiagnostics) {}

    record BootDiagnostics(@Nullable Boolean enabled) {}
}
