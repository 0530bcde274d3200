package io.muster.cli.demo;

import io.muster.core.api.PoolStatus;
import io.muster.simulator.openstack.control.OpenStackLedger.ServerEntry;
import java.util.List;

final class BadRollout implements Scenario {
    private static final String FLEET = "store";
    private static final String POOL = "front";
    private static final int COUNT = 3;

    @Override
    public String name() {
        return "bad-rollout";
    }

    @Override
    public String elsewhere() {
        return "A group of servers rolls to an image whose name is mistyped. The old servers are deleted first, or"
                + " the new one is tried again without end, and nothing says why the rollout never finishes.";
    }

    @Override
    public void play(DemoContext context) {
        OpenStackWitness witness = new OpenStackWitness(context, FLEET);

        context.step("A pool keeps " + COUNT + " servers.");
        context.applyAndWait(fleetFile("base"));
        List<ServerEntry> servers = witness.expectServers(COUNT);

        context.step("Roll it to an image that does not exist. The first new member goes alone, and fails each time.");
        context.applyAndWaitForFailure(fleetFile("bsae"));
        PoolStatus braked = context.pool(POOL);
        context.check(
                "the pool is braked with all " + COUNT + " available, and names the image",
                braked.state() == PoolStatus.State.BRAKED
                        && braked.available() == COUNT
                        && braked.why().contains("bsae"));
        witness.expectUntouched(servers);

        context.step("Go back to the spec that worked.");
        context.muster("rollout", "undo", POOL, "--wait");
        PoolStatus undone = context.pool(POOL);
        context.check(
                "the pool is steady, and all " + COUNT + " have its spec",
                undone.state() == PoolStatus.State.STEADY && undone.current() == COUNT);
        witness.expectUntouched(servers);

        context.step("Clear up.");
        witness.destroyAndExpectNothing();
    }

    private static String fleetFile(String image) {
        return """
                fleet: %s
                pools:
                  - {name: %s, count: %d, account: sim-openstack, size: small, network: private, image: %s}
                """.formatted(FLEET, POOL, COUNT, image);
    }
}
