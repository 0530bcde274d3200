package io.muster.simulator.aws.ec2;

import io.muster.simulator.aws.query.Action;
import io.muster.simulator.aws.query.Params;
import io.muster.simulator.aws.query.Service;
import io.muster.simulator.aws.query.Xml;
import io.muster.simulator.cloud.Settings;
import io.muster.simulator.http.Refusal;
import java.util.Set;

/** Changing the security groups of an instance's network interface. */
public record InterfacesApi(Settings settings, Catalog catalog, Instances instances, Attachments attachments) {
    public Action action() {
        return new Action(
                Service.EC2,
                "ModifyNetworkInterfaceAttribute",
                Set.of("NetworkInterfaceId", "SecurityGroupId.N"),
                this::setGroups);
    }

    private Xml setGroups(Action.Input input) {
        Params params = input.params();
        String holder = attachments.nic(params.require("NetworkInterfaceId")).instanceId();
        if (params.list("SecurityGroupId").isEmpty()) {
            throw new Refusal(400, "InvalidParameterCombination", "No attributes specified.");
        }
        if (holder == null) {
            throw new Refusal(400, "InvalidParameterValue", "The simulator changes only an attached interface");
        }
        Instance instance = instances.visible(holder, input.now());
        instances.save(instance.inGroups(new OrderReader(settings, catalog)
                .groups(params, instance.order().subnet())));
        return new Xml().add("return", true);
    }
}
