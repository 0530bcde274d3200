package io.muster.simulation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.muster.core.files.Documents;
import io.muster.core.json.Json;
import io.muster.core.spec.CloudKind;
import io.muster.core.spec.MachineSpec;
import io.muster.core.spec.Request;
import io.muster.core.spec.RequestReader;
import io.muster.simulation.services.Services;
import io.muster.simulation.world.World;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What the operator may ask for, read by the production reader. Each account is named after its cloud. */
public final class Specs {

    private static final Map<MachineSpec, String> ENTRIES = new HashMap<>();
    private static final Map<String, MachineSpec> SPECS = new HashMap<>();

    /** The only zone that stays full once the storm is over. */
    static final String CRAMPED_ZONE = "1";

    static final String ROOMY_ZONE = "2";

    private static final RequestReader READER =
            new RequestReader(CloudKind.all().stream().collect(toMap(CloudKind::id, cloud -> cloud)), Services.VAULT);

    private static final List<String> ANYWHERE = List.of(
            "zone: 2",
            "zone: 1",
            "zone: [1, 2]",
            "labels: {tier: web}",
            "giveUpAfter: 2m",
            "whenBusy: wait, userData: hello",
            "protect: true");
    private static final List<String> SIZED = List.of(
            "size: [large, small]",
            "size: large, zone: [1, 2]",
            "size: huge",
            "volumes: [{sizeGb: 10}]",
            "volumes: [{sizeGb: 10}], protect: true");
    private static final List<String> METAL = List.of(
            "image: null, maas: {deploy: false}",
            "image: null, maas: {deploy: false, interfaces: [{name: eno1, subnet: apps}]}",
            "image: null, maas: {deploy: false, storage: {layout: lvm}}",
            "image: null, maas: {deploy: false, erase: true}, protect: true",
            "image: null, maas: {deploy: false, storage: {layout: flat}}, protect: true",
            "image: null, maas: {deploy: false, erase: true}, giveUpAfter: 1m",
            "image: null, maas: {deploy: true}");

    private static final List<String> LIVING =
            List.of("ttl: 90s", "ttl: 3m, zone: [1, 2]", "ready: {tcp: 22, within: 1m}", "priority: 5, zone: 1");
    private static final List<String> WITH_DATA = List.of(
            "volumes: [{name: data, sizeGb: 10, keep: true}], zone: [1, 2]",
            "volumes: [{name: data, sizeGb: 10, keep: true}], zone: [1, 2], protect: true",
            "volumes: [{name: data, sizeGb: 20, keep: true}, {name: logs, sizeGb: 5, keep: true}]",
            "volumes: [{sizeGb: 20}], securityGroups: [web]",
            "securityGroups: [ssh]",
            "size: {cores: 2}, zone: [1, 2]");

    private static final Map<CloudKind, List<MachineSpec>> ALL = CloudKind.all().stream()
            .collect(toMap(
                    cloud -> cloud,
                    cloud -> Stream.concat(ANYWHERE.stream(), (cloud.id().equals("maas") ? METAL : SIZED).stream())
                            .map(keys -> read(cloud, keys))
                            .toList()));

    private Specs() {}

    public static List<MachineSpec> of(CloudKind cloud) {
        return ALL.get(cloud);
    }

    /** Those with disks or sizes, or on MAAS those that can be changed into each other in place. */
    static List<MachineSpec> particularTo(CloudKind cloud) {
        return of(cloud).subList(ANYWHERE.size(), of(cloud).size());
    }

    /** Those with a ttl, a ready check or a priority, and where the cloud has them, with kept volumes, groups or cores. */
    static MachineSpec living(CloudKind cloud, World world) {
        return read(cloud, world.pick(cloud.id().equals("maas") || world.chance(0.3) ? LIVING : WITH_DATA));
    }

    /** Not read from a file, since these clouds' ids do not have the forms of the real ones. */
    static MachineSpec adopting(CloudKind cloud, String id) {
        return Json.MAPPER.convertValue(
                Json.MAPPER.<ObjectNode>valueToTree(modest(cloud)).put("adopt", id), MachineSpec.class);
    }

    /** A small machine in the roomy zone. */
    static MachineSpec modest(CloudKind cloud) {
        return of(cloud).get(0);
    }

    /** A small machine that tries the cramped zone first. */
    public static MachineSpec flexible(CloudKind cloud) {
        return of(cloud).get(2);
    }

    /** The fleet entry that asks for it. */
    static String entry(String name, MachineSpec spec) {
        return ENTRIES.get(spec).replace("name: any", "name: " + name);
    }

    private static MachineSpec read(CloudKind cloud, String keys) {
        String entry = "{<<: {name: any, %s}, %s}"
                .formatted(needed(cloud, cloud.id().equals("maas") ? "noble" : "base"), keys);
        return SPECS.computeIfAbsent(entry, any -> {
            MachineSpec spec = READER.readFleets(Documents.parse(entry.getBytes(UTF_8)))
                    .machines()
                    .get(0)
                    .spec();
            ENTRIES.put(spec, entry);
            return spec;
        });
    }

    /** The least that an entry must say on the cloud. */
    static String needed(CloudKind cloud, String image) {
        return "account: " + cloud.id()
                + switch (cloud.id()) {
                    case "aws", "openstack" -> ", image: %s, size: small".formatted(image);
                    case "azure" ->
                        ", image: 'a:b:%s:latest', size: small, network: private, sshKey: ssh-ed25519 AAAAexample"
                                .formatted(image);
                    case "maas" -> ", image: " + image;
                    default -> throw new IllegalArgumentException("The simulation has no model of " + cloud);
                };
    }

    static Request.Apply fleet(String yaml) {
        return READER.readFleets(Documents.parse(yaml.getBytes(UTF_8)));
    }
}
