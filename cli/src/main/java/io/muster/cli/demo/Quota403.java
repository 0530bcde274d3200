package io.muster.cli.demo;

import static io.muster.simulator.openstack.control.OpenStackSettings.CORES;
import static io.muster.simulator.openstack.control.OpenStackSettings.INSTANCES;
import static io.muster.simulator.openstack.control.OpenStackSettings.SCHEDULE_TIME;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.muster.core.api.ErrorStatus;
import io.muster.core.api.MachineStatus;
import io.muster.core.diagnosis.Category;
import io.muster.core.lifecycle.Phase;
import io.muster.simulator.control.CloudControl;
import java.time.Duration;
import java.util.List;
import java.util.Objects;

final class Quota403 implements Scenario {
    private static final String FLEET = "shop";
    private static final int WANTED = 6;
    private static final int ALLOWED = 2;
    private static final String FLEET_FILE = """
            fleet: %s
            machines:
              - {name: web, count: %d, account: sim-openstack, image: base, size: small, network: private}
            """.formatted(FLEET, WANTED);
    private static final String CREATE = "nova.createServer";
    private static final String LOGIN = "keystone.login";

    @Override
    public String name() {
        return "quota-403";
    }

    @Override
    public String elsewhere() {
        return "Nova refuses a server with a 403, because the quota is used up. That looks like bad credentials, so"
                + " the whole account is stopped, and a manual retry does nothing.";
    }

    @Override
    public void play(DemoContext context) {
        CloudControl<?, ?> cloud = context.simulator().openStack();
        OpenStackWitness witness = new OpenStackWitness(context, FLEET);
        ObjectNode settings = cloud.settings();
        // Otherwise Nova accepts creates that arrive together, and fails them later without a 403.
        cloud.set(SCHEDULE_TIME, Duration.ZERO);

        MachineStatus refused = askForTooMany(context, cloud);
        witness.expectServers(ALLOWED);
        retry(context, cloud, refused);

        context.step("The operator raises the quota to " + WANTED + ". Nobody tells Muster.");
        setQuota(cloud, WANTED);
        context.await(FLEET, "all " + WANTED + " are provisioned", machines -> provisioned(machines) == WANTED);
        context.muster("status", "--fleet", FLEET);
        witness.expectServers(WANTED);

        context.step("Clear up.");
        witness.destroyAndExpectNothing();
        cloud.configure(settings);
    }

    /** Returns one of the machines that were refused. */
    private static MachineStatus askForTooMany(DemoContext context, CloudControl<?, ?> cloud) {
        context.step("The project has room for " + ALLOWED + " servers. Ask for " + WANTED + ".");
        setQuota(cloud, ALLOWED);
        long logins = cloud.calls(LOGIN);
        context.apply(FLEET_FILE);
        List<MachineStatus> machines = context.await(
                FLEET,
                ALLOWED + " are provisioned and " + (WANTED - ALLOWED) + " are suspended for quota",
                all -> provisioned(all) == ALLOWED
                        && all.stream().filter(Quota403::waitsForQuota).count() == WANTED - ALLOWED);

        context.step("Status gives the cloud's own words, and what Muster makes of them.");
        context.muster("status", "--fleet", FLEET);
        context.check(
                "the account is left alone: the 403 was not answered by logging in again",
                cloud.calls(LOGIN) - logins <= 1);
        return machines.stream().filter(Quota403::waitsForQuota).findFirst().orElseThrow();
    }

    private static void retry(DemoContext context, CloudControl<?, ?> cloud, MachineStatus before) {
        context.step("A manual retry always acts, even with the quota still full.");
        long creates = cloud.calls(CREATE);
        context.muster("retry", before.name());
        context.await(
                FLEET,
                before.name() + " has tried again, and is suspended again",
                machines -> machines.stream()
                        .anyMatch(machine -> machine.name().equals(before.name())
                                && machine.attempt() > before.attempt()
                                && waitsForQuota(machine)));
        // A retry also probes the hold. That must be over before the quota is raised, or it would be the prompt.
        context.letPass(Duration.ofSeconds(3));
        context.check("the cloud got exactly one more create", cloud.calls(CREATE) == creates + 1);
        context.muster("history", before.name());
    }

    private static void setQuota(CloudControl<?, ?> cloud, int smallServers) {
        cloud.set(INSTANCES, smallServers);
        cloud.set(CORES, smallServers);
    }

    private static long provisioned(List<MachineStatus> machines) {
        return machines.stream()
                .filter(machine -> machine.phase() == Phase.PROVISIONED)
                .count();
    }

    private static boolean waitsForQuota(MachineStatus machine) {
        ErrorStatus error = machine.error();
        return machine.phase() == Phase.SUSPENDED
                && error != null
                && error.category() == Category.QUOTA
                && Objects.equals(error.status(), 403);
    }
}
