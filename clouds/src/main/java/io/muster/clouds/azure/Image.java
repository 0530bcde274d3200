package io.muster.clouds.azure;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.muster.core.diagnosis.Finding;
import io.muster.core.diagnosis.Operation;
import io.muster.core.event.Launch;
import io.muster.core.json.Json;
import io.muster.provisioning.cloud.CloudException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What an image says of itself. What it does not say is null.
 *
 * @param generation of Hyper-V: V1 or V2
 * @param architecture x64 or Arm64
 * @param security such as {@code TrustedLaunch}, which it needs, or {@code TrustedLaunchSupported}
 * @param bootsFromNvme whether it says that it does; the newest sizes have no other disk controller
 * @param dataLuns where its own data disks go
 */
record Image(
        String id,
        @Nullable String os,
        @Nullable Boolean specialized,
        @Nullable String generation,
        @Nullable String architecture,
        @Nullable String security,
        @Nullable Plan plan,
        boolean bootsFromNvme,
        List<Integer> dataLuns) {
    private static final String PLAN = "plan";
    private static final String DATA_LUNS = "imageLuns";
    private static final String TRUSTED_LAUNCH = "trustedLaunch";

    /** The terms that a VM must name to use some Marketplace images, and the gallery images made from them. */
    record Plan(String publisher, String product, String name) {}

    static Optional<Plan> planIn(Launch launch) {
        return Optional.ofNullable(launch.ids().get(PLAN)).map(json -> Json.read(json, Plan.class));
    }

    static List<Integer> dataLunsIn(Launch launch) {
        return launch.ids()
                .getOrDefault(DATA_LUNS, "")
                .lines()
                .map(Integer::valueOf)
                .toList();
    }

    static boolean isTrustedLaunch(Launch launch) {
        return launch.ids().containsKey(TRUSTED_LAUNCH);
    }

    /** What an attempt needs of it, for {@link Launch#ids}. */
    Map<String, String> frozen(AzureOptions options) {
        Map<String, String> ids = new TreeMap<>();
        Optional.ofNullable(plan).ifPresent(terms -> ids.put(PLAN, Json.write(terms)));
        if (!dataLuns.isEmpty()) {
            ids.put(DATA_LUNS, dataLuns.stream().map(String::valueOf).collect(joining("\n")));
        }
        if (getsTrustedLaunch(options)) {
            ids.put(TRUSTED_LAUNCH, "true");
        }
        return ids;
    }

    boolean getsTrustedLaunch(AzureOptions options) {
        return requireNonNullElse(options.trustedLaunch(), needsTrustedLaunch());
    }

    /** Throws what Azure would find out only after the NIC is made. */
    void check(String wanted, AzureOptions options) {
        String image = "Image " + wanted;
        if (os != null && !os.equalsIgnoreCase(options.os().id())) {
            throw CloudException.of(
                    Finding.NOT_FOUND,
                    Operation.CREATE,
                    image + " is for " + os + ", and `azure.os` is "
                            + options.os().id() + ".");
        } else if (specialized != null && specialized != options.specialized()) {
            throw unsupported(image
                    + (specialized
                            ? " is specialized, and brings its own users: set `azure.specialized: true`."
                            : " is generalized: take `azure.specialized` off."));
        } else if ("ConfidentialVM".equalsIgnoreCase(security)) {
            throw unsupported(image + " needs a confidential VM, which Muster does not make.");
        } else if (needsTrustedLaunch() && !getsTrustedLaunch(options)) {
            throw unsupported(image + " needs Trusted Launch, and `azure.trustedLaunch` is false.");
        } else if (getsTrustedLaunch(options) && "V1".equalsIgnoreCase(generation)) {
            throw unsupported(image + " cannot have Trusted Launch, since it is of generation 1.");
        }
    }

    private boolean needsTrustedLaunch() {
        return "TrustedLaunch".equalsIgnoreCase(security);
    }

    private static CloudException unsupported(String message) {
        return CloudException.of(Finding.UNSUPPORTED, Operation.CREATE, message);
    }
}
