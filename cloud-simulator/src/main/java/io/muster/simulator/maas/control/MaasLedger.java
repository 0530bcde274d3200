package io.muster.simulator.maas.control;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What exists in the simulated MAAS. */
public record MaasLedger(List<NodeEntry> nodes) {

    /**
     * One node.
     *
     * @param storage a line for each filesystem and bare partition, such as {@code sdb-part1 100GB xfs /data}
     * @param network a line for each interface that is linked or not physical, such as
     *     {@code bond0 bond(eno1,eno2) auto 10.0.0.0/24}
     * @param writes the signed requests other than GET that named it, refused ones included
     * @param erasures the kind of each: quick, secure or full
     * @param stopMode that of the last {@code power_off}: soft, hard, or empty if there was none
     * @param deployments how many have begun
     */
    public record NodeEntry(
            String systemId,
            String hostname,
            String status,
            @Nullable String owner,
            String agentName,
            String series,
            String userData,
            Map<String, String> annotations,
            List<String> storage,
            List<String> network,
            long writes,
            List<String> erasures,
            boolean on,
            String stopMode,
            int deployments) {}

    public NodeEntry node(String hostname) {
        return nodes.stream()
                .filter(node -> node.hostname().equals(hostname))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("There is no node " + hostname));
    }

    public List<NodeEntry> ownedBy(String user) {
        return nodes.stream().filter(node -> user.equals(node.owner())).toList();
    }
}
