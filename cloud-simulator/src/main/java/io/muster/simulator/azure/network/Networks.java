package io.muster.simulator.azure.network;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.muster.simulator.azure.arm.ArmError;
import io.muster.simulator.azure.arm.Failure;
import io.muster.simulator.azure.arm.Ids;
import io.muster.simulator.azure.arm.Kind;
import io.muster.simulator.azure.arm.Operations;
import io.muster.simulator.azure.arm.Resource;
import io.muster.simulator.azure.arm.Resources;
import io.muster.simulator.cloud.Site;
import io.muster.simulator.http.Json;
import io.muster.simulator.store.Index;
import java.time.Duration;
import java.time.Instant;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What a NIC refers to: subnets, security groups and load balancers' pools. Clients can only read them. */
public final class Networks {
    /** A subnet's first four addresses are Azure's, and so is its last. */
    private static final int FIRST_FREE = 4;

    private static final Pattern CIDR = Pattern.compile("((1?\\d?\\d|2[0-4]\\d|25[0-5])[./]){4}([89]|[12]\\d)");

    private final Site site;
    private final Resources resources;
    private final Operations operations;
    private final Index<String, Resource> nicsByAddress;

    public Networks(Site site, Resources resources, Operations operations) {
        this.site = site;
        this.resources = resources;
        this.operations = operations;
        nicsByAddress = resources
                .table(Kind.NIC)
                .index(nic -> Stream.of(
                        Ids.key(nic.text(Nics.IP + "/subnet/id")) + " " + nic.text(Nics.IP + "/privateIPAddress")));
    }

    public void seed(Instant now) {
        add("main", "private", "127.30.0.0/16", now);
        resources.put(Resource.of(Kind.SECURITY_GROUP, "web", Json.object(), now));
        resources.put(withChild(Kind.LOAD_BALANCER, "front", "backendAddressPools", "web", Json.object(), now));
    }

    /** Returns the subnet's id. */
    public String add(String name, String subnet, String cidr, Instant now) {
        if (!CIDR.matcher(cidr).matches() || cidr.indexOf('/') < cidr.lastIndexOf('.')) {
            throw new IllegalArgumentException("cidr must be like 10.1.0.0/24, from /8 to /29, not " + cidr);
        }
        if (start(cidr) % size(cidr) != 0) {
            throw new IllegalArgumentException("cidr must have no host bits set, unlike " + cidr);
        }
        return resources
                .put(withChild(
                        Kind.NETWORK, name, "subnets", subnet, Json.object().put("addressPrefix", cidr), now))
                .text("/properties/subnets/0/id");
    }

    public String update(String name, Duration duration, Instant now) {
        return operations
                .start(resources.named(Kind.NETWORK, name).in("Updating"), now, duration, null)
                .target();
    }

    public boolean isBusy(String subnet) {
        return resources
                .find(Kind.NETWORK, Ids.parent(subnet))
                .flatMap(operations::running)
                .isPresent();
    }

    /** A subnet or pool, which the given resource refers to. */
    JsonNode child(Kind parent, String collection, String id, Resource user) {
        return resources.find(parent, Ids.parent(id)).stream()
                .flatMap(resource ->
                        Json.elements(resource.document().path("properties").path(collection)))
                .filter(child -> child.path("id").asText().equalsIgnoreCase(id))
                .findFirst()
                .orElseThrow(() -> badReference(id, user));
    }

    static ArmError badReference(String id, Resource user) {
        return new ArmError(
                400,
                "InvalidResourceReference",
                "Resource " + id + " referenced by resource " + user.id()
                        + " was not found. Please make sure that the referenced resource exists, and that both resources are in the same region.");
    }

    static ArmError notProvisioned(String id, Resource user, String state) {
        return new ArmError(429, Failure.RETRYABLE.code(), Failure.RETRYABLE.message())
                .withDetail(
                        "ReferencedResourceNotProvisioned",
                        "Cannot proceed with operation because resource " + id + " used by resource " + user.id()
                                + " is not in Succeeded state. Resource is in " + state + " state.");
    }

    /** Goes on from the last address given out, so that a full pass is rare. */
    String freeAddress(JsonNode subnet) {
        String id = Ids.key(subnet.path("id").asText());
        String cidr = subnet.at("/properties/addressPrefix").asText();
        long first = start(cidr) + FIRST_FREE;
        long usable = size(cidr) - FIRST_FREE - 1;
        for (long tried = 0; tried < usable; tried++) {
            String address = dotted(first + (site.counters().increment(id) - 1) % usable);
            if (nicsByAddress.count(id + " " + address) == 0) {
                return address;
            }
        }
        throw new ArmError(
                400,
                "SubnetIsFull",
                "Subnet " + subnet.path("name").asText() + " with address prefix " + cidr
                        + " does not have enough capacity for 1 IP addresses.");
    }

    private static long start(String cidr) {
        return Stream.of(cidr.split("[./]", -1))
                .limit(4)
                .mapToLong(Long::parseLong)
                .reduce(0, (high, low) -> (high << 8) | low);
    }

    private static long size(String cidr) {
        return 1L << (32 - Integer.parseInt(cidr.substring(cidr.indexOf('/') + 1)));
    }

    static String dotted(long address) {
        return IntStream.of(24, 16, 8, 0)
                .mapToObj(shift -> Long.toString((address >> shift) & 0xff))
                .collect(Collectors.joining("."));
    }

    private static Resource withChild(
            Kind kind, String name, String collection, String child, ObjectNode properties, Instant now) {
        ObjectNode body = Json.object();
        body.putObject("properties")
                .putArray(collection)
                .addObject()
                .put("name", child)
                .put("id", kind.id(name) + "/" + collection + "/" + child)
                .set("properties", properties);
        return Resource.of(kind, name, body, now);
    }
}
