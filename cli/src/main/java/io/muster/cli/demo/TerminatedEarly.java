package io.muster.cli.demo;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.muster.cli.view.Phrases;
import io.muster.core.api.ErrorStatus;
import io.muster.core.api.MachineStatus;
import io.muster.core.diagnosis.Category;
import io.muster.core.lifecycle.Phase;
import io.muster.simulator.aws.Aws;
import io.muster.simulator.aws.control.AwsAct;
import io.muster.simulator.aws.control.AwsLedger;
import io.muster.simulator.aws.control.AwsLedger.InstanceEntry;
import io.muster.simulator.aws.control.AwsLedger.VolumeEntry;
import io.muster.simulator.aws.control.AwsSettings;
import io.muster.simulator.control.CloudControl;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

final class TerminatedEarly implements Scenario {
    private static final String FLEET = "batch";
    private static final int WANTED = 15;
    private static final int FITTING = 4;
    private static final int DISK_GB = 100;
    private static final String FLEET_FILE = """
            fleet: %s
            machines:
              - {name: worker, count: %d, account: sim-aws, image: base, size: t3.small, diskGb: %d}
            """.formatted(FLEET, WANTED, DISK_GB);

    @Override
    public String name() {
        return "terminated-early";
    }

    @Override
    public String elsewhere() {
        return "EC2 accepts a launch and terminates it seconds later, because its volume is over the limit, sometimes"
                + " before any describe has shown it. The machine stays in \"Provisioning\" for ever.";
    }

    @Override
    public void play(DemoContext context) {
        CloudControl<AwsLedger, AwsAct> cloud = context.simulator().control(Aws.KIND);
        ObjectNode settings = cloud.settings();
        // Otherwise most launches are throttled, and then held back by the first death.
        cloud.set(AwsSettings.RATE_LIMIT_PERCENT, 0);
        cloud.set(AwsSettings.storage("gp3"), FITTING * DISK_GB);

        context.step(
                "The account has storage for " + FITTING + " machines. Ask for " + WANTED
                        + ". EC2 accepts each launch, and"
                        + " ends those that do not fit: one before any describe shows it, the next while pending, the next after showing it as running.");
        context.apply(FLEET_FILE);
        List<MachineStatus> machines = awaitRest(context, WANTED - FITTING);
        context.muster("status", "--fleet", FLEET);
        expectInstances(context, cloud.ledger(), machines);

        context.step("Destroying one machine frees its volume, and a suspended one takes its place by itself.");
        context.muster("destroy", provisioned(machines).get(0).name(), "--yes", "--wait");
        machines = awaitRest(context, WANTED - FITTING - 1);
        expectInstances(context, cloud.ledger(), machines);

        context.step("Clear up.");
        context.destroyAndWait(FLEET);
        context.check(
                "no instance, volume or network interface is left",
                cloud.ledger().nothingLeft());
        cloud.configure(settings);
    }

    private static List<MachineStatus> awaitRest(DemoContext context, int suspended) {
        return context.await(
                FLEET,
                FITTING + " are provisioned, " + suspended
                        + " are suspended for quota, and none is left in provisioning",
                all -> provisioned(all).size() == FITTING
                        && all.stream().filter(TerminatedEarly::waitsForStorage).count() == suspended);
    }

    private static void expectInstances(DemoContext context, AwsLedger ledger, List<MachineStatus> machines) {
        Set<String> named =
                provisioned(machines).stream().map(MachineStatus::instanceId).collect(toSet());
        List<InstanceEntry> running = ledger.instances().stream()
                .filter(instance -> instance.state().equals("running"))
                .toList();
        long died = ledger.terminated().stream()
                .filter(instance -> isVolumeLimit(instance.reason()))
                .count();
        context.show(
                "The cloud's ledger holds " + Phrases.count(running.size(), "running instance") + ", and " + died
                        + " that EC2 terminated.",
                running.stream().map(TerminatedEarly::row).toList());
        context.check(
                "exactly the " + FITTING + " instances that status names have a volume, and they are running",
                ledger.volumes().stream()
                                .map(VolumeEntry::instanceId)
                                .collect(toSet())
                                .equals(named)
                        && running.stream()
                                .map(InstanceEntry::id)
                                .collect(toSet())
                                .containsAll(named));
        context.check(
                "launches died at each of the three moments",
                died >= AwsSettings.DEATHS.initial().size());
    }

    static List<String> row(InstanceEntry instance) {
        return List.of(instance.tags().getOrDefault("Name", ""), instance.state(), "id " + instance.id());
    }

    private static List<MachineStatus> provisioned(List<MachineStatus> machines) {
        return machines.stream()
                .filter(machine -> machine.phase() == Phase.PROVISIONED)
                .toList();
    }

    private static boolean waitsForStorage(MachineStatus machine) {
        ErrorStatus error = machine.error();
        return machine.phase() == Phase.SUSPENDED
                && error != null
                && error.category() == Category.QUOTA
                && isVolumeLimit(error.message());
    }

    private static boolean isVolumeLimit(@Nullable String reason) {
        return reason != null && reason.startsWith("Client.VolumeLimitExceeded");
    }
}
