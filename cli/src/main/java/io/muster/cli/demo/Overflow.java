package io.muster.cli.demo;

import static io.muster.simulator.openstack.control.OpenStackSettings.INSTANCES;
import static io.muster.simulator.openstack.control.OpenStackSettings.SCHEDULE_TIME;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.muster.cli.view.Phrases;
import io.muster.core.api.MachineStatus;
import io.muster.core.api.PoolStatus;
import io.muster.simulator.aws.Aws;
import io.muster.simulator.aws.control.AwsLedger;
import io.muster.simulator.aws.control.AwsLedger.InstanceEntry;
import io.muster.simulator.control.CloudControl;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;

final class Overflow implements Scenario {
    private static final String FLEET = "ci";
    private static final String POOL = "runner";
    private static final String FIRST = "sim-openstack";
    private static final String SECOND = "sim-aws";
    private static final int COUNT = 5;
    private static final int ALLOWED = 3;
    private static final String FLEET_FILE = """
            fleet: %s
            pools:
              - name: %s
                count: %d
                account: %s
                image: base
                size: small
                network: private
                overflow: [{account: %s, size: t3.small, network: null}]
                overflowAfter: 1s    # by default, 1m
            """.formatted(FLEET, POOL, COUNT, FIRST, SECOND);

    @Override
    public String name() {
        return "overflow";
    }

    @Override
    public String elsewhere() {
        return "A group of servers meets its project's quota. It stays short until somebody notices, though another"
                + " cloud has room.";
    }

    @Override
    public void play(DemoContext context) {
        CloudControl<?, ?> openStack = context.simulator().openStack();
        CloudControl<AwsLedger, ?> aws = context.simulator().control(Aws.KIND);
        OpenStackWitness witness = new OpenStackWitness(context, FLEET);
        ObjectNode settings = openStack.settings();
        // Otherwise Nova accepts creates that arrive together, and makes servers that it then fails.
        openStack.set(SCHEDULE_TIME, Duration.ZERO);
        openStack.set(INSTANCES, ALLOWED);
        AwsLedger before = aws.ledger();

        context.step("OpenStack has room for " + ALLOWED + " servers. Ask for a pool of " + COUNT
                + " that may overflow to EC2.");
        context.applyAndWait(FLEET_FILE);

        context.step("The members that the quota held have moved by themselves.");
        context.muster("status", "--pool", POOL);
        PoolStatus pool = context.pool(POOL);
        context.check(
                "the pool is steady, with " + ALLOWED + " on OpenStack and " + (COUNT - ALLOWED) + " on EC2",
                pool.state() == PoolStatus.State.STEADY
                        && pool.accounts().equals(Map.of(FIRST, ALLOWED, SECOND, COUNT - ALLOWED)));
        witness.expectServers(ALLOWED);
        expectInstances(context, aws.ledger(), before);

        context.step("Clear up.");
        witness.destroyAndExpectNothing();
        context.check("nothing is left in EC2 either", aws.ledger().nothingLeft());
        openStack.configure(settings);
    }

    private static void expectInstances(DemoContext context, AwsLedger ledger, AwsLedger before) {
        List<InstanceEntry> instances = ledger.instances();
        Set<String> named = context.machines(FLEET).stream()
                .filter(machine -> machine.account().equals(SECOND))
                .map(MachineStatus::instanceId)
                .collect(toSet());
        context.show(
                "EC2's ledger holds " + Phrases.count(instances.size(), "instance") + ".",
                instances.stream().map(TerminatedEarly::row).toList());
        context.check(
                "EC2 has exactly the " + (COUNT - ALLOWED) + " instances that status names, and they are running",
                instances.size() == COUNT - ALLOWED
                        && instances.stream()
                                .allMatch(instance ->
                                        instance.state().equals("running") && named.contains(instance.id())));
        context.check("no other instance was ever made", ledger.launched() - before.launched() == COUNT - ALLOWED);
    }
}
