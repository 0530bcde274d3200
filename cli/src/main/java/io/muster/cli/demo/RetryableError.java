package io.muster.cli.demo;

import io.muster.cli.view.Phrases;
import io.muster.core.api.MachineStatus;
import io.muster.simulator.azure.Azure;
import io.muster.simulator.azure.control.AzureAct;
import io.muster.simulator.azure.control.AzureLedger;
import io.muster.simulator.control.CloudControl;
import java.util.List;
import java.util.stream.Stream;

final class RetryableError implements Scenario {
    private static final String FLEET = "office";
    private static final int MACHINES = 4;
    private static final int REPAIRS = 3;
    private static final String FLEET_FILE = """
            fleet: %s
            machines:
              - {name: api, count: 3, account: sim-azure, size: Standard_B2s, network: private,
                 image: "Canonical:ubuntu-24_04-lts:server:latest", sshKey: ssh-ed25519 AAAAexample}
              - {name: desk, account: sim-azure, size: Standard_B2s, network: private,
                 image: "MicrosoftWindowsServer:WindowsServer:2022-datacenter-g2:latest",
                 azure: {os: windows, adminPassword: Only-for-the-demo-1}}
            """.formatted(FLEET);
    private static final String REAPPLY = "compute.reapplyVm";

    @Override
    public String name() {
        return "retryable-error";
    }

    @Override
    public String elsewhere() {
        return "Azure accepts a VM, and its operation then fails with RetryableError, often because a subnet is being"
                + " updated. The run aborts, and a Failed VM is left that nothing tracks.";
    }

    @Override
    public boolean hasCloudToItself() {
        return true;
    }

    @Override
    public void play(DemoContext context) {
        CloudControl<AzureLedger, AzureAct> cloud = context.simulator().control(Azure.KIND);
        AzureLedger before = cloud.ledger();
        long reapplies = cloud.calls(REAPPLY);

        context.step("Ask for three Linux VMs and a Windows one. Azure will fail api-1 once and desk twice."
                + " It will fail api-2 too, which comes up all the same.");
        cloud.perform(failing("api-1", 1, false));
        cloud.perform(failing("desk", 2, false));
        cloud.perform(failing("api-2", 1, true));
        context.applyAndWait(FLEET_FILE);

        context.step("Each failure was read off the VM, judged, and retried on that same VM.");
        context.muster("history", "desk");
        AzureLedger ledger = show(context, cloud.ledger());
        expectOneOfEach(context, before, ledger);
        context.check(
                "api-2 was kept as it is, and only the " + REPAIRS + " other failures were retried",
                cloud.calls(REAPPLY) - reapplies == REPAIRS
                        && ledger.vms().stream()
                                .anyMatch(vm -> vm.computerName().equals("api-2")
                                        && vm.provisioningState().equals("Failed")));

        context.step("Clear up.");
        context.destroyAndWait(FLEET);
        context.check(
                "no VM, NIC, disk or address is left",
                show(context, cloud.ledger()).nothingLeft());
    }

    private static AzureAct failing(String machine, int times, boolean comesUp) {
        return new AzureAct.FailBuilds(machine, times, "RetryableError", "A retryable error occurred.", comesUp);
    }

    private static void expectOneOfEach(DemoContext context, AzureLedger before, AzureLedger ledger) {
        List<String> ids =
                ledger.vms().stream().map(AzureLedger.VmEntry::id).sorted().toList();
        List<String> idsInStatus = context.machines(FLEET).stream()
                .map(MachineStatus::instanceId)
                .flatMap(Stream::ofNullable)
                .sorted()
                .toList();
        context.check(
                "the cloud has exactly " + MACHINES + " VMs, all running, and they are the ones that status names",
                ids.size() == MACHINES
                        && ids.equals(idsInStatus)
                        && ledger.vms().stream().allMatch(vm -> vm.powerState().equals("running")));
        List<String> names =
                ledger.vms().stream().map(AzureLedger.VmEntry::name).sorted().toList();
        context.check(
                "each has exactly one NIC and one disk",
                ledger.nics().stream()
                                .map(AzureLedger.NicEntry::vm)
                                .sorted()
                                .toList()
                                .equals(names)
                        && ledger.disks().stream()
                                .map(AzureLedger.DiskEntry::vm)
                                .sorted()
                                .toList()
                                .equals(names));
        context.check(
                "no other VM, NIC or disk was ever made",
                Stream.of("virtualMachines", "networkInterfaces", "disks")
                        .allMatch(kind -> ledger.created().getOrDefault(kind, 0L)
                                        - before.created().getOrDefault(kind, 0L)
                                == MACHINES));
    }

    private static AzureLedger show(DemoContext context, AzureLedger ledger) {
        context.show(
                "The cloud's ledger holds " + Phrases.count(ledger.vms().size(), "VM") + ", "
                        + Phrases.count(ledger.nics().size(), "NIC") + " and "
                        + Phrases.count(ledger.disks().size(), "disk") + ".",
                ledger.vms().stream()
                        .map(vm -> List.of(vm.name(), vm.os(), vm.provisioningState(), vm.powerState()))
                        .toList());
        return ledger;
    }
}
