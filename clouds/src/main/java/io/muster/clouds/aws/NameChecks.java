package io.muster.clouds.aws;

import static java.util.Objects.requireNonNull;

import io.muster.clouds.common.calls.ExpiringCache;
import io.muster.core.diagnosis.Finding;
import io.muster.core.diagnosis.Operation;
import io.muster.core.spec.Build;
import io.muster.core.spec.Placement;
import io.muster.core.text.Spelling;
import io.muster.core.text.Texts;
import io.muster.provisioning.cloud.CloudException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.ec2.model.AvailabilityZone;
import software.amazon.awssdk.services.ec2.model.Filter;
import software.amazon.awssdk.services.ec2.model.Subnet;

/** Looks up each name of a spec by itself, for a plan. */
final class NameChecks {
    private static final Duration MEMORY = Duration.ofSeconds(10);

    private final Api api;
    private final Catalog catalog;
    private final ExpiringCache<Operation, List<String>> zones;
    private final ExpiringCache<String, Boolean> keyPairs;
    private final ExpiringCache<String, Boolean> profiles;

    NameChecks(Api api, Catalog catalog, InstantSource clock) {
        this.api = api;
        this.catalog = catalog;
        zones = new ExpiringCache<>(clock, any -> MEMORY, error -> MEMORY);
        keyPairs = new ExpiringCache<>(clock, any -> MEMORY, error -> MEMORY);
        profiles = new ExpiringCache<>(clock, any -> MEMORY, error -> MEMORY);
    }

    void forget() {
        List.of(zones, keyPairs, profiles).forEach(memo -> memo.forget(any -> true));
    }

    List<Runnable> of(Build build, Placement placement) {
        AwsOptions options = (AwsOptions) build.options();
        List<Runnable> checks = new ArrayList<>();
        String size = placement.size();
        // The size is the first thing that a launch resolves, and so has been checked already.
        checks.add(() -> catalog.images()
                .find(
                        requireNonNull(build.image()),
                        options.imageOwner(),
                        size == null ? null : unlessWrong(() -> catalog.type(size))));
        Optional.ofNullable(placement.network())
                .ifPresent(name -> checks.add(() -> checkSubnet(name, placement.zone())));
        Optional.ofNullable(placement.zone()).ifPresent(zone -> checks.add(() -> checkZone(zone, placement)));
        build.securityGroups().forEach(group -> checks.add(() -> checkGroup(group, placement)));
        Optional.ofNullable(build.sshKey()).ifPresent(name -> checks.add(() -> checkKeyPair(name)));
        Optional.ofNullable(options.instanceProfile()).ifPresent(name -> checks.add(() -> checkProfile(name)));
        return checks;
    }

    /** A subnet in another of the listed zones is no mistake. */
    private void checkSubnet(String name, @Nullable String zone) {
        try {
            catalog.subnet(name, zone);
        } catch (CloudException e) {
            if (!Finding.NO_SUCH_PLACE.code().equals(e.error().code())) {
                throw e;
            }
        }
    }

    private void checkZone(String zone, Placement placement) {
        List<String> known = zones.get(
                Operation.CREATE,
                () -> api
                        .send(
                                SdkCall.read(Operation.CREATE, "DescribeAvailabilityZones"),
                                (ec2, signed) ->
                                        ec2.describeAvailabilityZones(request -> request.overrideConfiguration(signed)))
                        .availabilityZones()
                        .stream()
                        .map(AvailabilityZone::zoneName)
                        .toList());
        if (!known.contains(zone)) {
            // With a subnet the zone is never sent, and the machine goes on to its next place.
            throw CloudException.of(
                    placement.network() == null ? Finding.NOT_FOUND : Finding.NO_SUCH_PLACE,
                    Operation.CREATE,
                    "There is no zone " + Texts.quoted(zone) + " in this region" + Spelling.hint(zone, known));
        }
    }

    private void checkGroup(String group, Placement placement) {
        String network = placement.network();
        Subnet subnet = network == null ? null : unlessWrong(() -> catalog.subnet(network, placement.zone()));
        boolean byId = Catalog.isId("sg", group);
        if (!byId && (network == null || subnet != null)) {
            String unused = catalog.groupId(group, subnet);
            return;
        }
        Filter filter = byId ? Api.filter("group-id", group) : Api.filter("group-name", Catalog.literal(group));
        if (catalog.groups(List.of(filter)).stream()
                .noneMatch(found -> subnet == null || subnet.vpcId().equals(found.vpcId()))) {
            throw Catalog.notFound("There is no security group " + Texts.quoted(group)
                    + (subnet == null ? "" : " in " + subnet.vpcId()));
        }
    }

    private void checkKeyPair(String name) {
        boolean exists = keyPairs.get(
                name,
                () -> !api.send(
                                SdkCall.read(Operation.CREATE, "DescribeKeyPairs"),
                                (ec2, signed) -> ec2.describeKeyPairs(request -> request.overrideConfiguration(signed)
                                        .filters(Api.filter("key-name", Catalog.literal(name)))))
                        .keyPairs()
                        .isEmpty());
        if (!exists) {
            throw Catalog.notFound("There is no key pair " + Texts.quoted(name) + " in this region");
        }
    }

    private void checkProfile(String nameOrArn) {
        String name = nameOrArn.substring(nameOrArn.lastIndexOf('/') + 1);
        if (!profiles.get(name, () -> api.hasInstanceProfile(name))) {
            throw Catalog.notFound("There is no instance profile " + Texts.quoted(nameOrArn));
        }
    }

    /** For what one check needs and another reports on. */
    private static <T> @Nullable T unlessWrong(Supplier<T> lookup) {
        try {
            return lookup.get();
        } catch (CloudException reportedElsewhere) {
            return null;
        }
    }
}
