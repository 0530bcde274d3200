package io.muster.clouds.aws;

import static java.util.stream.Collectors.joining;

import io.muster.clouds.common.calls.ExpiringCache;
import io.muster.core.diagnosis.Finding;
import io.muster.core.diagnosis.Operation;
import io.muster.core.text.Texts;
import io.muster.provisioning.cloud.CloudException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.ec2.model.DescribeSecurityGroupsResponse;
import software.amazon.awssdk.services.ec2.model.DescribeSubnetsResponse;
import software.amazon.awssdk.services.ec2.model.Filter;
import software.amazon.awssdk.services.ec2.model.InstanceTypeInfo;
import software.amazon.awssdk.services.ec2.model.SecurityGroup;
import software.amazon.awssdk.services.ec2.model.Subnet;

/** Looks up what a spec names. Answers are remembered briefly, so that a fleet costs one of each. */
final class Catalog {
    private static final Duration MEMORY = Duration.ofSeconds(10);

    /** Shorter than the first retry of a machine that found something missing. */
    static final Duration ABSENCE_MEMORY = Duration.ofSeconds(1);

    private final Api api;
    private final ExpiringCache<String, List<InstanceTypeInfo>> types;
    private final Images images;
    private final ExpiringCache<Filter, List<Subnet>> subnets;
    private final ExpiringCache<List<Filter>, List<SecurityGroup>> groups;

    Catalog(Api api, InstantSource clock) {
        this.api = api;
        types = memo(clock);
        images = new Images(api, clock);
        subnets = memo(clock);
        groups = memo(clock);
    }

    void forget() {
        images.forget();
        List.of(types, subnets, groups).forEach(memo -> memo.forget(any -> true));
    }

    InstanceTypeInfo type(String name) {
        SdkCall call = SdkCall.read(Operation.CREATE, "DescribeInstanceTypes");
        return types
                .get(
                        name,
                        () -> api.send(
                                        call,
                                        (ec2, signed) -> ec2.describeInstanceTypes(
                                                request -> request.overrideConfiguration(signed)
                                                        .instanceTypesWithStrings(name)))
                                .instanceTypes())
                .stream()
                .findFirst()
                .orElseThrow(() -> notFound("There is no instance type " + Texts.quoted(name) + " in this region"));
    }

    Images images() {
        return images;
    }

    List<Subnet> subnetsCalled(String nameOrId) {
        return subnets(
                isId("subnet", nameOrId)
                        ? Api.filter("subnet-id", nameOrId)
                        : Api.filter("tag:Name", literal(nameOrId)));
    }

    /** Subnets in different zones often share a name, and then the zone picks one. */
    Subnet subnet(String nameOrId, @Nullable String zone) {
        List<Subnet> named = subnetsCalled(nameOrId);
        List<Subnet> fitting = named.stream()
                .filter(subnet -> zone == null || zone.equals(subnet.availabilityZone()))
                .toList();
        if (named.isEmpty()) {
            throw notFound("There is no subnet with the id or Name tag " + Texts.quoted(nameOrId));
        }
        if (fitting.isEmpty()) {
            throw CloudException.of(
                    Finding.NO_SUCH_PLACE,
                    Operation.CREATE,
                    "Subnet " + Texts.quoted(nameOrId) + " is not in zone " + zone + ": " + listed(named));
        }
        if (fitting.size() > 1) {
            throw CloudException.of(
                    Finding.AMBIGUOUS_NAME,
                    Operation.CREATE,
                    "Several subnets are named " + Texts.quoted(nameOrId) + ", and no `zone` picks one: "
                            + listed(fitting));
        }
        return fitting.get(0);
    }

    /** A name counts within the subnet's VPC, or without a subnet in the default VPC. */
    String groupId(String nameOrId, @Nullable Subnet subnet) {
        return groupIdIn(
                nameOrId,
                () -> Optional.ofNullable(subnet)
                        .or(() -> subnets(Api.filter("default-for-az", "true")).stream()
                                .findFirst())
                        .orElseThrow(
                                () -> notFound("The region has no default subnet, so the machine needs a `network`"))
                        .vpcId());
    }

    String groupIdIn(String nameOrId, Supplier<String> vpcId) {
        if (isId("sg", nameOrId)) {
            return nameOrId;
        }
        String vpc = vpcId.get();
        List<Filter> filters = List.of(Api.filter("vpc-id", vpc), Api.filter("group-name", literal(nameOrId)));
        return groups(filters).stream()
                .findFirst()
                .orElseThrow(() -> notFound("There is no security group " + Texts.quoted(nameOrId) + " in " + vpc))
                .groupId();
    }

    List<SecurityGroup> groups(List<Filter> filters) {
        return groups.get(
                filters,
                () -> api.pages(
                        SdkCall.read(Operation.CREATE, "DescribeSecurityGroups"),
                        token -> (ec2, signed) ->
                                ec2.describeSecurityGroups(request -> request.overrideConfiguration(signed)
                                        .filters(filters)
                                        .maxResults(Api.PAGE_SIZE)
                                        .nextToken(token)),
                        DescribeSecurityGroupsResponse::nextToken,
                        DescribeSecurityGroupsResponse::securityGroups));
    }

    private List<Subnet> subnets(Filter filter) {
        return subnets.get(
                filter,
                () -> api.pages(
                        SdkCall.read(Operation.CREATE, "DescribeSubnets"),
                        token -> (ec2, signed) -> ec2.describeSubnets(request -> request.overrideConfiguration(signed)
                                .filters(filter)
                                .maxResults(Api.PAGE_SIZE)
                                .nextToken(token)),
                        DescribeSubnetsResponse::nextToken,
                        DescribeSubnetsResponse::subnets));
    }

    static <K, T> ExpiringCache<K, List<T>> memo(InstantSource clock) {
        return new ExpiringCache<>(
                clock,
                found -> found.isEmpty() ? ABSENCE_MEMORY : MEMORY,
                error -> Objects.equals(error.status(), 400) ? ABSENCE_MEMORY : Duration.ZERO);
    }

    static boolean isId(String prefix, String text) {
        return text.matches(prefix + "-([0-9a-f]{8}|[0-9a-f]{17})");
    }

    static String literal(String name) {
        return name.replaceAll("[*?\\\\]", "\\\\$0");
    }

    private static String listed(List<Subnet> subnets) {
        return subnets.stream()
                .map(subnet -> subnet.subnetId() + " is in " + subnet.availabilityZone())
                .sorted()
                .collect(joining(", "));
    }

    static CloudException notFound(String message) {
        return CloudException.of(Finding.NOT_FOUND, Operation.CREATE, message);
    }
}
