package io.muster.simulator.maas;

import static java.util.stream.Collectors.joining;

import io.muster.simulator.maas.control.MaasLedger;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes nodes down for a test to compare. */
final class Ledgers {
    private Ledgers() {}

    static MaasLedger of(Nodes nodes) {
        return new MaasLedger(nodes.all()
                .map(node -> new MaasLedger.NodeEntry(
                        node.systemId,
                        node.hostname,
                        node.status.label,
                        node.owner,
                        node.agentName,
                        node.series,
                        node.userData,
                        Map.copyOf(node.annotations),
                        node.disks.stream().flatMap(Ledgers::storage).toList(),
                        node.nics.stream()
                                .flatMap(nic -> network(node, nic).stream())
                                .sorted()
                                .toList(),
                        nodes.writes(node),
                        List.copyOf(node.erasures),
                        node.isOn(),
                        node.stopMode,
                        node.deployments))
                .toList());
    }

    private static Stream<String> storage(Disk disk) {
        Stream<Volume> volumes = disk.filesystem == null ? disk.partitions.stream() : Stream.of(disk);
        return volumes.map(volume -> {
            String name = disk.nameOf(volume) + " " + Math.round(volume.size / 1e9) + "GB";
            Volume.Filesystem filesystem = volume.filesystem;
            return filesystem == null
                    ? name
                    : words(name, filesystem.type(), filesystem.mountPoint(), filesystem.options());
        });
    }

    private static Optional<String> network(Node node, Nic nic) {
        String links = nic.links.stream()
                .filter(link -> link.subnet() != null || !link.mode().equals(Nic.LINK_UP))
                .map(link -> words(
                        link.mode(),
                        link.subnet() == null
                                ? null
                                : Fabrics.subnet(link.subnet()).cidr(),
                        link.address()))
                .collect(joining(", "));
        String shape = nic.parents.isEmpty() ? "" : nic.type + "(" + String.join(",", node.parentNames(nic)) + ")";
        String line = words(nic.name, shape, nic.bondMode, nic.mtu == null ? null : "mtu=" + nic.mtu, links);
        return Optional.of(line).filter(any -> !shape.isEmpty() || !links.isEmpty());
    }

    private static String words(@Nullable String... words) {
        return Stream.of(words).filter(word -> word != null && !word.isEmpty()).collect(joining(" "));
    }
}
