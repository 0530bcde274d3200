package io.muster.clouds.openstack;

import static java.util.Objects.requireNonNull;

import io.muster.core.diagnosis.CloudError;
import io.muster.core.diagnosis.Finding;
import io.muster.core.diagnosis.Operation;
import io.muster.core.event.Launch;
import io.muster.core.spec.Build;
import io.muster.core.spec.MachineSpec;
import io.muster.core.spec.Placement;
import io.muster.core.spec.Volume;
import io.muster.provisioning.cloud.CloudException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns a spec into a launch, and refuses what this cloud cannot do before anything is made. */
final class Resolver {
    private static final Pattern MISSING =
            Pattern.compile("(?i)not (be )?found|not find|unable to find|not active|failed to get image");

    private final Images images;
    private final Flavors flavors;
    private final Networks networks;
    private final Microversions versions;
    private final Api cinder;

    Resolver(Images images, Flavors flavors, Networks networks, Microversions versions, Api cinder) {
        this.images = images;
        this.flavors = flavors;
        this.networks = networks;
        this.versions = versions;
        this.cinder = cinder;
    }

    Launch resolve(String identity, MachineSpec spec, Placement placement) {
        Build build = spec.build();
        Flavors.Flavor flavor = flavors.resolve(requireNonNull(placement.size()));
        List<Volume> volumes = Volumes.wantedBy(build);
        checkSupported(volumes, spec.keptVolumes());
        String imageId = images.resolve(requireNonNull(build.image())).id();
        Map<String, Long> demand = new TreeMap<>(
                Map.of(Quotas.INSTANCES, 1L, Quotas.CORES, flavor.vcpus(), Quotas.RAM, flavor.ram(), Quotas.PORTS, 1L));
        if (build.wantsPublicIp()) {
            demand.put(Quotas.FLOATING_IPS, 1L);
        }
        if (!volumes.isEmpty()) {
            demand.put(Quotas.VOLUMES, (long) volumes.size());
            demand.put(
                    Quotas.GIGABYTES, volumes.stream().mapToLong(Volume::sizeGb).sum());
        }
        return new Launch(
                identity, placement, imageId, ids(build, placement, flavor).asMap(), demand);
    }

    List<String> fittingSizes(MachineSpec spec) {
        return flavors.fitting(
                requireNonNull(spec.choices().hardware()),
                images.resolve(requireNonNull(spec.build().image())),
                spec.build().diskGb() != null);
    }

    /** What {@link #resolve} looks up after the flavor, each by itself, and the security groups in any case. */
    List<Runnable> checks(Build build, Placement placement) {
        List<Runnable> checks = new ArrayList<>();
        checks.add(() -> images.resolve(requireNonNull(build.image())));
        Optional.ofNullable(placement.network()).ifPresent(name -> checks.add(() -> networks.socket(name)));
        build.securityGroups().forEach(group -> checks.add(() -> networks.securityGroupId(group)));
        if (build.wantsPublicIp()) {
            checks.add(() -> networks.externalId(floatingNetwork(build)));
        }
        return checks;
    }

    /** If the cloud says that something named is gone, its name may have a successor by now. */
    void learnFrom(CloudError refusal) {
        if (MISSING.matcher(refusal.message()).find()) {
            forget();
        }
    }

    void forget() {
        images.forget();
        flavors.forget();
        networks.forget();
    }

    private Ids ids(Build build, Placement placement, Flavors.Flavor flavor) {
        Optional<Networks.Socket> socket =
                Optional.ofNullable(placement.network()).map(networks::socket);
        String subnetId = socket.map(Networks.Socket::subnetId).orElse(null);

        return new Ids(
                flavor.id(),
                socket.map(Networks.Socket::networkId).orElse(null),
                subnetId,
                subnetId == null
                        ? List.of()
                        : build.securityGroups().stream()
                                .map(networks::securityGroupId)
                                .toList(),
                build.wantsPublicIp() ? networks.externalId(floatingNetwork(build)) : null);
    }

    private static @Nullable String floatingNetwork(Build build) {
        return build.options() instanceof OpenStackOptions options ? options.floatingIpNetwork() : null;
    }

    private void checkSupported(List<Volume> volumes, List<Volume> kept) {
        if (!(volumes.isEmpty() && kept.isEmpty()) && !cinder.exists()) {
            throw CloudException.of(
                    Finding.UNSUPPORTED,
                    Operation.CREATE,
                    "`diskGb` and `volumes` need Cinder, which this cloud's catalog lacks");
        }
        if (volumes.stream().anyMatch(volume -> volume.type() != null)) {
            versions.require(Operation.CREATE, Microversions.VOLUME_TYPES, "to give a volume a type");
        }
    }
}
