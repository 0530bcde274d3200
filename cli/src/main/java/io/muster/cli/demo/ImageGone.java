package io.muster.cli.demo;

import io.muster.core.api.MachineStatus;
import io.muster.core.api.Plan;
import io.muster.core.event.Warning;
import io.muster.core.lifecycle.Phase;
import io.muster.simulator.control.CloudControl;
import io.muster.simulator.openstack.control.OpenStackAct;
import io.muster.simulator.openstack.control.OpenStackLedger.ServerEntry;
import java.util.List;

final class ImageGone implements Scenario {
    private static final String FLEET = "blog";
    private static final String IMAGE = "golden";

    @Override
    public String name() {
        return "image-gone";
    }

    @Override
    public String elsewhere() {
        return "The image of running servers is replaced in Glance. Refresh gets a 404, and plan, apply and destroy"
                + " all stop, even after the id is corrected.";
    }

    @Override
    public void play(DemoContext context) {
        CloudControl<?, OpenStackAct> cloud = context.simulator().openStack();
        OpenStackWitness witness = new OpenStackWitness(context, FLEET);

        context.step("Two servers run from an image that the file names by id.");
        String oldImage = cloud.perform(new OpenStackAct.AddImage(IMAGE));
        context.applyAndWait(fleetFile(2, oldImage));
        List<ServerEntry> first = witness.expectServers(2);

        context.step("Somebody deletes the image and uploads a new one. Glance now answers 404 for the old id.");
        cloud.perform(new OpenStackAct.DeleteImage(oldImage));
        String newImage = cloud.perform(new OpenStackAct.AddImage(IMAGE));
        context.check(
                "a plan still works, and keeps both",
                context.plan(fleetFile(2, oldImage), Plan.Action.KEEP).size() == 2);
        context.await(
                FLEET,
                "both are still provisioned, with a warning",
                machines -> machines.stream().filter(ImageGone::runsWithWarning).count() == 2);
        context.muster("status", "--fleet", FLEET);

        context.step("Correct the id, and ask for a third machine.");
        context.check(
                "the plan is to create only the third",
                context.plan(fleetFile(3, newImage), Plan.Action.CREATE).equals(List.of("app-3")));
        context.applyAndWait(fleetFile(3, newImage));
        List<ServerEntry> servers = witness.expectServers(3);
        context.check(
                "the first two were not rebuilt, and the third has the new image",
                servers.containsAll(first) && newImage.equals(servers.get(2).image()));

        context.step("Destroy works too.");
        witness.destroyAndExpectNothing();
        cloud.perform(new OpenStackAct.DeleteImage(newImage));
    }

    private static String fleetFile(int count, String image) {
        return """
                fleet: %s
                machines:
                  - {name: app, count: %d, account: sim-openstack, size: small, network: private,
                     image: %s}
                """.formatted(FLEET, count, image);
    }

    private static boolean runsWithWarning(MachineStatus machine) {
        return machine.phase() == Phase.PROVISIONED
                && machine.warnings().stream().map(Warning::kind).anyMatch(Warning.IMAGE_GONE::equals);
    }
}
