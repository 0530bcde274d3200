package io.muster.simulator.maas;

import static java.util.stream.Collectors.toSet;

import io.muster.simulator.cloud.Site;
import io.muster.simulator.http.Json;
import io.muster.simulator.http.Refusal;
import io.muster.simulator.maas.control.MaasAct;
import io.muster.simulator.store.Counters;
import io.muster.simulator.store.Table;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** All nodes, and the ids and addresses that they share. */
final class Nodes {
    private static final long GB = 1_000_000_000L;
    private static final int PORTS = 4;

    private final Table<Node> table;
    private final Counters counters;

    Nodes(Site site) {
        table = site.store().table("nodes", Node.class);
        counters = site.counters();
    }

    /** Not to be changed. */
    Stream<Node> all() {
        return table.oldestFirst();
    }

    Optional<Node> copyOf(String systemId) {
        return table.find(systemId).map(node -> Json.MAPPER.convertValue(Json.tree(node), Node.class));
    }

    Node copyOfHost(String hostname) {
        return all().filter(node -> node.hostname.equals(hostname))
                .findFirst()
                .flatMap(node -> copyOf(node.systemId))
                .orElseThrow(() -> new Refusal(404, "There is no node " + hostname));
    }

    void save(Node node) {
        table.put(node.systemId, node);
    }

    void delete(Node node) {
        table.remove(node.systemId);
    }

    long newId() {
        return counters.increment("ids");
    }

    void countWrite(String systemId) {
        table.find(systemId).ifPresent(node -> counters.increment("writes." + systemId));
    }

    long writes(Node node) {
        return counters.get("writes." + node.systemId);
    }

    /** Those of other nodes as they are stored, and those of this one as it is being changed. */
    Set<String> addressesInUse(Node changing) {
        return Stream.concat(all().filter(node -> !node.systemId.equals(changing.systemId)), Stream.of(changing))
                .flatMap(Node::links)
                .flatMap(link -> Stream.ofNullable(link.address()))
                .collect(toSet());
    }

    Optional<String> freeAddress(Node changing, Fabrics.Subnet subnet) {
        Set<String> taken = addressesInUse(changing);
        return IntStream.range(Fabrics.Subnet.FIRST_HOST, Fabrics.Subnet.DYNAMIC_START)
                .mapToObj(subnet::address)
                .filter(address -> !taken.contains(address))
                .findFirst();
    }

    /** Adds a node as commissioning leaves it: Ready, with a flat layout and a link on the interface that it boots from. */
    Node add(MaasAct.AddNode wanted) {
        if (all().anyMatch(node -> node.hostname.equals(wanted.hostname()))) {
            throw new Refusal(400, "There is a node " + wanted.hostname() + " already");
        }
        long number = counters.increment("nodes");
        Node node = new Node();
        node.systemId = "m%05d".formatted(number);
        node.hostname = wanted.hostname();
        node.zone = wanted.zone();
        node.pool = wanted.pool();
        node.tags = List.copyOf(wanted.tags());
        node.cores = wanted.cores();
        node.memoryMib = wanted.memoryMib();
        node.disks.addAll(List.of(disk("sda", 480, "ssd"), disk("sdb", 960, "ssd"), disk("sdc", 4000, "rotary")));
        node.bootDisk = node.disks.get(0).id;
        new Layouts(this).apply(node, "flat");
        IntStream.rangeClosed(1, PORTS).forEach(port -> node.nics.add(port(number, port)));
        node.bootInterface = node.nics.get(0).id;
        save(node);
        return node;
    }

    void impair(Node node, MaasAct.Defect defect) {
        node.defect = defect;
        if (defect == MaasAct.Defect.NO_LINK) {
            for (Nic nic : node.nics) {
                nic.links.clear();
                nic.ensureLinkUp(newId());
            }
        }
    }

    private Disk disk(String name, long gigabytes, String tag) {
        Disk disk = Disk.of(newId(), name, gigabytes * GB);
        disk.tags = List.of(tag);
        disk.model = "SIMULATED";
        disk.serial = "SN" + disk.id;
        disk.idPath = "/dev/disk/by-id/scsi-" + disk.serial;
        return disk;
    }

    private Nic port(long node, int port) {
        Nic nic = new Nic();
        nic.id = newId();
        nic.name = "eno" + port;
        nic.mac = "52:54:00:%02x:%02x:%02x".formatted((node >> 8) & 0xff, node & 0xff, port);
        nic.vlan = (port == PORTS ? Fabrics.BACKUP : Fabrics.UNTAGGED).id();
        if (port == 1) {
            nic.links.add(new Nic.Link(newId(), "auto", Fabrics.LOOPBACK.id(), null));
        }
        nic.ensureLinkUp(newId());
        return nic;
    }
}
