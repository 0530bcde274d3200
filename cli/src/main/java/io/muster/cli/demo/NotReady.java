package io.muster.cli.demo;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import io.muster.cli.view.Phrases;
import io.muster.core.api.MachineStatus;
import io.muster.core.api.Plan;
import io.muster.core.lifecycle.Phase;
import io.muster.simulator.control.CloudControl;
import io.muster.simulator.maas.Maas;
import io.muster.simulator.maas.control.MaasAct;
import io.muster.simulator.maas.control.MaasLedger;
import io.muster.simulator.maas.control.MaasLedger.NodeEntry;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;

final class NotReady implements Scenario {
    private static final String FLEET = "rack";
    private static final List<String> NODES =
            IntStream.rangeClosed(1, 10).mapToObj("node%02d"::formatted).toList();
    private static final Map<String, String> BUSY =
            new TreeMap<>(Map.of("node03", "Deployed", "node06", "Releasing failed", "node09", "Deployed"));
    private static final String FIRST_ENTRY = """
            fleet: %s
            machines:
              - &node
                name: node01
                account: sim-maas
                whenBusy: skip
                maas: &metal
                  hostname: node01
                  deploy: false
                  storage: {layout: lvm, bootDisk: sda, disks: [{name: sdb, partitions: [{sizeGb: %d, format: xfs, mount: /data}]}]}
                  interfaces: [{name: bond0, bond: {parents: [eno1, eno2]}, subnet: %s, mode: auto}]
            """;

    @Override
    public String name() {
        return "not-ready";
    }

    @Override
    public String elsewhere() {
        return "Of ten MAAS nodes whose disks and interfaces are to be set, three are not Ready. Their 409s fail the"
                + " whole run, and block the next steps of the other seven.";
    }

    @Override
    public boolean hasCloudToItself() {
        return true;
    }

    @Override
    public void play(DemoContext context) {
        CloudControl<MaasLedger, MaasAct> maas = context.simulator().control(Maas.KIND);
        BUSY.forEach((node, status) -> maas.perform(new MaasAct.SetStatus(node, status)));
        MaasLedger before = maas.ledger();

        context.step("Two of ten nodes are Deployed by somebody else, and one is in Releasing failed. Plan all ten.");
        List<String> foreseen = context.plan(fleetFile(100, "10.0.0.0/24"), Plan.Action.SKIP);
        context.check(
                "the plan names those three, and no node got a write",
                foreseen.equals(List.copyOf(BUSY.keySet())) && maas.ledger().equals(before));

        context.step("Configure all ten.");
        context.applyAndWait(fleetFile(100, "10.0.0.0/24"));
        MaasLedger first = judge(context, maas.ledger(), before, 100, "10.0.0.0/24");

        context.step("Apply the same file again.");
        context.applyAndWait(fleetFile(100, "10.0.0.0/24"));
        context.check("no node got a write", maas.ledger().equals(first));

        context.step("Change the partition's size and the bond's subnet.");
        long unchanged = layoutsAndBonds(maas);
        context.applyAndWait(fleetFile(200, "10.0.1.0/24"));
        judge(context, maas.ledger(), before, 200, "10.0.1.0/24");
        context.check(
                "only the difference was changed: no layout or bond was made again",
                layoutsAndBonds(maas) == unchanged);

        context.step("Clear up.");
        context.destroyAndWait(FLEET);
        context.check("Muster holds no node", maas.ledger().ownedBy(Maas.USER).isEmpty());
        checkUntouched(context, maas.ledger(), before);
        BUSY.keySet().forEach(node -> maas.perform(new MaasAct.SetStatus(node, "Ready")));
    }

    private static MaasLedger judge(
            DemoContext context, MaasLedger ledger, MaasLedger before, int sizeGb, String subnet) {
        context.show(
                "MAAS's ledger:",
                NODES.stream().map(ledger::node).map(NotReady::row).toList());
        List<String> configured = ledger.ownedBy(Maas.USER).stream()
                .filter(node -> node.status().equals("Allocated")
                        && node.storage().contains("sdb-part1 " + sizeGb + "GB xfs /data")
                        && node.storage().stream().anyMatch(line -> line.startsWith("vgroot-lvroot"))
                        && node.network().equals(List.of("bond0 bond(eno1,eno2) balance-rr auto " + subnet)))
                .map(NodeEntry::hostname)
                .toList();
        context.check(
                "the seven Ready nodes are Allocated to Muster, with the disks and the bond that were asked for",
                configured.equals(
                        NODES.stream().filter(node -> !BUSY.containsKey(node)).toList()));
        checkUntouched(context, ledger, before);
        Set<String> skipped = context.machines(FLEET).stream()
                .filter(machine ->
                        machine.phase() == Phase.SKIPPED && !machine.warnings().isEmpty())
                .map(MachineStatus::name)
                .collect(toSet());
        context.check("those three are skipped, each with a warning", skipped.equals(BUSY.keySet()));
        return ledger;
    }

    private static void checkUntouched(DemoContext context, MaasLedger ledger, MaasLedger before) {
        context.check(
                "no write was sent to the three that are not Ready",
                BUSY.keySet().stream().allMatch(node -> ledger.node(node).equals(before.node(node))));
    }

    private static List<String> row(NodeEntry node) {
        return List.of(
                node.hostname(),
                node.status(),
                Phrases.count(node.writes(), "write"),
                node.storage().stream().filter(line -> line.startsWith("sdb")).collect(joining(", ")),
                String.join(", ", node.network()));
    }

    private static long layoutsAndBonds(CloudControl<?, ?> maas) {
        return maas.calls("maas.setStorageLayout") + maas.calls("maas.createBond");
    }

    private static String fleetFile(int sizeGb, String subnet) {
        return FIRST_ENTRY.formatted(FLEET, sizeGb, subnet)
                + NODES.stream()
                        .skip(1)
                        .map(node ->
                                "  - {<<: *node, name: " + node + ", maas: {<<: *metal, hostname: " + node + "}}\n")
                        .collect(joining());
    }
}
