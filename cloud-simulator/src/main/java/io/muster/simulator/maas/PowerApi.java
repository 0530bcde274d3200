package io.muster.simulator.maas;

import io.muster.simulator.http.Refusal;
import io.muster.simulator.http.Reply;
import io.muster.simulator.maas.Routes.Signed;
import io.muster.simulator.maas.control.MaasAct;
import java.time.Instant;
import java.util.Map;

/** Switches machines on and off. There is no call that reboots one. */
record PowerApi(Nodes nodes, Lifecycle lifecycle) {
    void register(Routes routes) {
        routes.addForNode("powerOn", "POST machines/{node} power_on", this::powerOn);
        routes.addForNode("powerOff", "POST machines/{node} power_off", this::powerOff);
        routes.addForNode("queryPowerState", "GET machines/{node} query_power_state", this::query);
    }

    /** MAAS deploys with this very call, so it replaces the user data in any state, and installs whatever is not on a disk. */
    private Reply powerOn(Signed request, Node node) {
        if (node.owner == null) {
            throw new Refusal(409, "Can't start node: it hasn't been allocated.");
        }
        Instant now = request.call().now();
        node.userData = MachinesApi.userData(request.form());
        if (node.status == Status.ALLOCATED) {
            node.series = Images.DEFAULT;
            lifecycle.deploy(node, now);
        } else if (node.status == Status.DEPLOYED && node.defect == MaasAct.Defect.IN_MEMORY) {
            lifecycle.startDeploying(node, now);
        } else if (node.startFailure != null) {
            lifecycle.log(node, now, "ERROR", "Failed to power on node", node.startFailure);
            node.startFailure = null;
            node.powerError = true;
        } else if (node.defect != MaasAct.Defect.MANUAL_POWER) {
            return turn(node, true, now);
        }
        return Reply.ok(Views.machine(node));
    }

    private Reply powerOff(Signed request, Node node) {
        if (node.defect == MaasAct.Defect.MANUAL_POWER) {
            return Reply.text(200, "application/json", "null");
        }
        node.stopMode = request.form().text("stop_mode").orElse("hard");
        return turn(node, false, request.call().now());
    }

    /** It asks the BMC, and keeps the answer. */
    private Reply query(Signed request, Node node) {
        if (node.powerError) {
            node.powerError = false;
            nodes.save(node);
        }
        return Reply.ok(Map.of("state", node.powerState()));
    }

    /** The reply shows the power as it was before. */
    private Reply turn(Node node, boolean on, Instant now) {
        Reply reply = Reply.ok(Views.machine(node));
        node.switchedOff = !on;
        node.powerError = false;
        lifecycle.log(node, now, "INFO", on ? "Powering on" : "Powering off", "");
        return reply;
    }
}
