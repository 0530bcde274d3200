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
    public void play(DemoContext stage) {
        CloudControl<MaasLedger, MaasAct> maas = stage.simulator().control(Maas.KIND);
        BUSY.forEach((node, status) -> maas.perform(new MaasAct.SetStatus(node, status)));
        MaasLedger before = maas.ledger();

        stage.step("Two of ten nodes are Deployed by somebody else, and one is in Releasing failed. Plan all ten.");
        List<String> foreseen = stage.plan(fleetFile(100, "10.0.0.0/24"), Plan.Action.SKIP);
        stage.check(
                "the plan names those three, and no node got a write",
                foreseen.equals(List.copyOf(BUSY.keySet())) && maas.ledger().equals(before));

        stage.step("Configure all ten.");
        stage.applyAndWait(fleetFile(100, "10.0.0.0/24"));
        MaasLedger first = judge(stage, maas.ledger(), before, 100, "10.0.0.0/24");

        stage.step("Apply the same file again.");
        stage.applyAndWait(fleetFile(100, "10.0.0.0/24"));
        stage.check("no node got a write", maas.ledger().equals(first));

        stage.step("Change the partition's size and the bond's subnet.");
        long unchanged = layoutsAndBonds(maas);
        stage.applyAndWait(fleetFile(200, "10.0.1.0/24"));
        judge(stage, maas.ledger(), before, 200, "10.0.1.0/24");
        stage.check(
                "only the difference was changed: no layout or bond was made again",
                layoutsAndBonds(maas) == unchanged);

        stage.step("Clear up.");
        stage.destroyAndWait(FLEET);
        stage.check("Muster holds no node", maas.ledger().ownedBy(Maas.USER).isEmpty());
        checkUntouched(stage, maas.ledger(), before);
        BUSY.keySet().forEach(node -> maas.perform(new MaasAct.SetStatus(node, "Ready")));
    }

    private static MaasLedger judge(
            DemoContext stage, MaasLedger ledger, MaasLedger before, int sizeGb, String subnet) {
        stage.show(
                "MAAS's ledger:",
                NODES.stream().map(ledger::node).map(NotReady::row).toList());
        List<String> configured = ledger.ownedBy(Maas.USER).stream()
                .filter(node -> node.status().equals("Allocated")
                        && node.storage().contains("sdb-part1 " + sizeGb + "GB xfs /data")
                        && node.storage().stream().anyMatch(line -> line.startsWith("vgroot-lvroot"))
                        && node.network().equals(List.of("bond0 bond(eno1,eno2) balance-rr auto " + subnet)))
                .map(NodeEntry::hostname)
                .toList();
        stage.check(
                "the seven Ready nodes are Allocated to Muster, with the disks and the bond that were asked for",
                configured.equals(
                        NODES.stream().filter(node -> !BUSY.containsKey(node)).toList()));
        checkUntouched(stage, ledger, before);
        Set<String> skipped = stage.machines(FLEET).stream()
                .filter(machine ->
                        machine.phase() == Phase.SKIPPED && !machine.warnings().isEmpty())
                .map(MachineStatus::name)
                .collect(toSet());
        stage.check("those three are skipped, each with a warning", skipped.equals(BUSY.keySet()));
        return ledger;
    }

    private static void checkUntouched(DemoContext stage, MaasLedger ledger, MaasLedger before) {
        stage.check(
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
