package io.muster.clouds.azure;

import static java.util.Objects.requireNonNullElse;

import io.muster.clouds.common.calls.ExpiringCache;
import io.muster.clouds.common.calls.Url;
import io.muster.core.diagnosis.Finding;
import io.muster.core.diagnosis.Operation;
import io.muster.core.spec.Build;
import io.muster.core.spec.MachineSpec;
import io.muster.core.spec.Volume;
import io.muster.core.text.Spelling;
import io.muster.core.text.Texts;
import io.muster.provisioning.cloud.CloudException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The sizes that the subscription is offered. Asking spares a refused VM, which would tie its NIC up for minutes. */
final class Sizes {
    /** The catalogue runs to megabytes, and seldom changes. */
    private static final Duration KEPT = Duration.ofMinutes(10);

    record Skus(List<Size> value, @Nullable String nextLink) implements Arm.Page<Size> {}

    record Size(
            @Nullable String resourceType,
            String name,
            @Nullable String family,
            @Nullable List<Zones> locationInfo,
            @Nullable List<Capability> capabilities,
            @Nullable List<Restriction> restrictions) {
        long cores() {
            return number("vCPUs").orElse(1L);
        }

        /** Zero if the catalogue does not say. */
        int memoryMib() {
            return value("MemoryGB")
                    .filter(gb -> gb.matches("[0-9]{1,6}(\\.[0-9]+)?"))
                    .map(gb -> (int) (Double.parseDouble(gb) * 1024))
                    .orElse(0);
        }

        boolean hasSpecialHardware() {
            return number("GPUs").orElse(0L) > 0
                    || value("ConfidentialComputingType").isPresent();
        }

        /** Why the subscription cannot have it there, as what follows the place in a sentence. */
        Optional<String> refusalIn(@Nullable String zone) {
            if (zone != null && all(locationInfo).noneMatch(place -> place.include(zone))) {
                return Optional.of("");
            }
            return all(restrictions)
                    .filter(restriction -> restriction.forbids(zone))
                    .findFirst()
                    .map(restriction -> ": " + requireNonNullElse(restriction.reasonCode(), "restricted"));
        }

        /** Throws if the catalogue says that it cannot run the image, or have the disks. */
        void checkFit(Image image, MachineSpec spec) {
            misfit(image, spec).ifPresent(why -> {
                throw CloudException.of(Finding.UNSUPPORTED, Operation.CREATE, name + " " + why + ".");
            });
        }

        Optional<String> misfit(Image image, MachineSpec spec) {
            Build build = spec.build();
            AzureOptions options = (AzureOptions) build.options();
            List<Volume> volumes = AzureProvider.allVolumes(spec);
            int dataDisks = image.dataLuns().size() + volumes.size();
            boolean premium = Stream.concat(
                            Stream.ofNullable(build.diskType()),
                            volumes.stream().flatMap(each -> Stream.ofNullable(each.type())))
                    .anyMatch(type -> type.startsWith("Premium") || type.startsWith("Ultra"));
            if (excludes("CpuArchitectureType", image.architecture())) {
                return Optional.of("cannot boot an image for " + image.architecture());
            } else if (excludes("HyperVGenerations", image.generation())) {
                return Optional.of("cannot boot an image of Hyper-V generation " + image.generation());
            } else if (image.getsTrustedLaunch(options) && excludes("TrustedLaunchDisabled", "False")) {
                return Optional.of("cannot have Trusted Launch");
            } else if (options.encryptionAtHost() && excludes("EncryptionAtHostSupported", "True")) {
                return Optional.of("cannot have encryption at host");
            } else if (premium && excludes("PremiumIO", "True")) {
                return Optional.of("takes no premium disks");
            }
            return number("MaxDataDiskCount")
                    .filter(most -> most < dataDisks)
                    .map(any -> "takes fewer than " + dataDisks + " data disks");
        }

        /** A capability is a list with commas. One that is not stated excludes nothing. */
        boolean excludes(String capability, @Nullable String wanted) {
            return wanted != null
                    && value(capability)
                            .filter(list -> Stream.of(list.split(",", -1))
                                    .map(String::strip)
                                    .noneMatch(wanted::equalsIgnoreCase))
                            .isPresent();
        }

        private Optional<Long> number(String capability) {
            return value(capability)
                    .filter(digits -> digits.matches("[0-9]{1,6}"))
                    .map(Long::valueOf);
        }

        private Optional<String> value(String capability) {
            return all(capabilities)
                    .filter(each -> each.name().equals(capability))
                    .map(Capability::value)
                    .findFirst();
        }
    }

    record Zones(@Nullable List<String> zones) {
        boolean include(String zone) {
            return zones != null && zones.contains(zone);
        }
    }

    record Capability(String name, String value) {}

    record Restriction(
            String type,
            @Nullable Zones restrictionInfo,
            @Nullable String reasonCode) {
        boolean forbids(@Nullable String zone) {
            return type.equalsIgnoreCase("Location")
                    || (zone != null && restrictionInfo != null && restrictionInfo.include(zone));
        }
    }

    private final Arm arm;
    private final ExpiringCache<String, Map<String, Size>> catalogue;

    Sizes(Arm arm) {
        this.arm = arm;
        catalogue = new ExpiringCache<>(arm.account().calls().clock(), sizes -> KEPT, error -> Duration.ZERO);
    }

    /** The whole catalogue, in which the case of a name does not matter. */
    Map<String, Size> byName() {
        return catalogue.get(arm.account().location(), this::load);
    }

    Size offered(String name, @Nullable String zone) {
        String location = arm.account().location();
        Map<String, Size> sizes = byName();
        Size size = sizes.get(name);
        if (size == null) {
            throw CloudException.of(
                    Finding.NOT_FOUND,
                    Operation.CREATE,
                    location + " has no size " + Texts.quoted(name) + Spelling.hint(name, sizes.keySet()));
        }
        size.refusalIn(zone).ifPresent(reason -> {
            String place = (zone == null ? "" : "zone " + zone + " of ") + location;
            throw CloudException.of(
                    Finding.NOT_OFFERED, Operation.CREATE, size.name() + " is not offered in " + place + reason + ".");
        });
        return size;
    }

    private Map<String, Size> load() {
        Url url = arm.url(arm.account().inSubscription("Microsoft.Compute/skus"), "2021-07-01")
                .query("$filter", "location eq '" + arm.account().location() + "'");
        Map<String, Size> sizes = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        arm.list(Operation.CREATE, url, Skus.class).stream()
                .filter(sku -> "virtualMachines".equals(sku.resourceType()))
                .forEach(size -> sizes.put(size.name(), size));
        return sizes;
    }

    private static <T> Stream<T> all(@Nullable List<T> items) {
        return items == null ? Stream.empty() : items.stream();
    }
}
