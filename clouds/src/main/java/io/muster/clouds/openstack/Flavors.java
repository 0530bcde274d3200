package io.muster.clouds.openstack;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.muster.clouds.common.calls.ExpiringCache;
import io.muster.clouds.common.calls.Url;
import io.muster.core.diagnosis.Operation;
import io.muster.core.spec.Hardware;
import io.muster.provisioning.cloud.SizeCatalog;
import java.time.InstantSource;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Nova's flavors, by name or id. It cannot look for a name, so all are listed. */
final class Flavors {
    /** Extra specs that ask for a GPU, another device or a bare-metal node. */
    private static final Pattern SPECIAL =
            Pattern.compile("pci_passthrough:alias|accel:device_profile|resources[^:]*:([PV]GPU|FPGA|CUSTOM_.*)");

    record Flavor(
            String id,
            String name,
            long vcpus,
            long ram,
            long disk,

            @JsonProperty("OS-FLV-DISABLED:disabled") @Nullable
            Boolean disabled,

            @JsonProperty("extra_specs") @Nullable Map<String, String> extraSpecs)
            implements Lookups.Thing {
        boolean isOrdinary() {
            return !Boolean.TRUE.equals(disabled)
                    && (extraSpecs == null || extraSpecs.keySet().stream().noneMatch(SPECIAL.asMatchPredicate()));
        }
    }

    record Page(
            @JsonProperty("flavors") List<Flavor> items,
            @JsonProperty("flavors_links") @Nullable List<Api.Link> links) implements Api.Page<Flavor> {
        @Override
        public boolean hasNext() {
            return Api.Link.leadsOn(links);
        }
    }

    private final Api nova;
    private final ExpiringCache<String, Flavor> flavors;
    private final ExpiringCache<String, List<Flavor>> lists;

    Flavors(Api nova, InstantSource clock) {
        this.nova = nova;
        flavors = Lookups.memo(clock);
        lists = Lookups.memo(clock);
    }

    Flavor resolve(String wanted) {
        return flavors.get(wanted, () -> {
            List<Flavor> all = list();
            return Lookups.pick("flavor", wanted, all).orElseThrow(() -> Lookups.notFound("flavor", wanted, all));
        });
    }

    List<Flavor> all() {
        return lists.get("", this::list);
    }

    /** Smallest first, each by its name unless that could mean another. */
    List<String> fitting(Hardware hardware, Images.Image image, boolean bootsFromVolume) {
        List<Flavor> all = all();
        return all.stream()
                .filter(flavor -> flavor.isOrdinary() && hardware.isMetBy(flavor.vcpus(), flavor.ram()))
                .filter(flavor -> image.fitsMemory(flavor.ram()))
                // Nova's default policy lets a flavor without a disk boot only from a volume.
                .filter(flavor -> bootsFromVolume || (flavor.disk() > 0 && image.fitsDisk(flavor.disk())))
                .sorted(Comparator.comparingLong(Flavor::vcpus)
                        .thenComparingLong(Flavor::ram)
                        .thenComparingLong(Flavor::disk)
                        .thenComparing(Flavor::name))
                .limit(SizeCatalog.MOST)
                .map(flavor -> isAmbiguous(flavor, all) ? flavor.id() : flavor.name())
                .toList();
    }

    void forget() {
        lists.forget(all -> true);
        flavors.forget(flavor -> true);
    }

    private static boolean isAmbiguous(Flavor flavor, List<Flavor> all) {
        return all.stream()
                .anyMatch(other -> !other.equals(flavor)
                        && (other.name().equals(flavor.name()) || other.id().equals(flavor.name())));
    }

    private List<Flavor> list() {
        // An administrator is otherwise shown only the public ones.
        Url url = nova.url(Operation.CREATE, "flavors", "detail").query("is_public", "None");
        return nova.all(Operation.CREATE, url, Page.class);
    }
}
