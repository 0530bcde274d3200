package io.muster.clouds.azure;

import static java.util.Objects.requireNonNull;

import io.muster.core.event.Launch;
import io.muster.core.spec.Build;
import io.muster.core.spec.MachineSpec;
import io.muster.core.spec.Placement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Turns a spec's names into what an attempt freezes. */
final class Resolver {
    static final String SUBNET = "subnet";
    static final String SECURITY_GROUP = "securityGroup";

    private static final String POOLS = "backendPools";

    private final Sizes sizes;
    private final Images images;
    private final Networks networks;

    Resolver(Arm arm, Images images, Sizes sizes) {
        this.images = images;
        this.sizes = sizes;
        networks = new Networks(arm);
    }

    static List<String> pools(Launch launch) {
        return launch.ids().getOrDefault(POOLS, "").lines().toList();
    }

    /** The catalogue of sizes stays: it is megabytes long, and hardly ever changes. */
    void forget() {
        images.forget();
        networks.forget();
    }

    /** What {@link #resolve} looks up after the image, each by itself, and the ids that it takes on trust. */
    List<Runnable> checks(Build build, Placement placement) {
        List<Runnable> checks = new ArrayList<>();
        checks.add(() -> networks.require("subnet", requireNonNull(placement.network()), networks::subnet));
        build.securityGroups()
                .forEach(group -> checks.add(() -> networks.require("security group", group, networks::securityGroup)));
        ((AzureOptions) build.options())
                .backendPools()
                .forEach(pool -> checks.add(() -> networks.require("backend pool", pool, networks::pool)));
        checks.add(() -> sizes.offered(requireNonNull(placement.size()), placement.zone()));
        return checks;
    }

    /** The id of the one that a NIC can have. */
    Optional<String> securityGroup(Build build) {
        return build.securityGroups().stream().findFirst().map(networks::securityGroup);
    }

    Launch resolve(String identity, MachineSpec spec, Placement placement) {
        Build build = spec.build();
        AzureOptions options = (AzureOptions) build.options();
        Image image = images.resolve(requireNonNull(build.image()), options);
        Map<String, String> ids = new TreeMap<>(image.frozen(options));
        ids.put(SUBNET, networks.subnet(requireNonNull(placement.network())));
        securityGroup(build).ifPresent(group -> ids.put(SECURITY_GROUP, group));
        if (!options.backendPools().isEmpty()) {
            ids.put(
                    POOLS,
                    options.backendPools().stream()
                            .map(networks::pool)
                            .distinct()
                            .collect(Collectors.joining("\n")));
        }
        Sizes.Size size = sizes.offered(requireNonNull(placement.size()), placement.zone());
        size.checkFit(image, spec);
        return new Launch(identity, placement, image.id(), ids, Quotas.demand(size, build.wantsPublicIp()));
    }
}
