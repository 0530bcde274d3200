package io.muster.clouds.maas;

import io.muster.clouds.common.calls.Url;
import io.muster.core.diagnosis.Finding;
import io.muster.core.diagnosis.Operation;
import io.muster.core.spec.PowerAction;
import io.muster.provisioning.cloud.CloudException;
import io.muster.provisioning.cloud.Job;
import io.muster.provisioning.cloud.PowerControl;
import io.muster.provisioning.cloud.Sighting;
import io.muster.provisioning.cloud.Sighting.Condition;
import java.util.Optional;

/**
 * Switches deployed nodes off and on. MAAS's {@code power_on} is also its call to deploy: it installs a node that is Allocated or
 * runs from memory, and in every state it replaces the stored user data with what it is sent, be that nothing.
 */
record NodePower(Api api) implements PowerControl {
    record BmcAnswer(String state) {}

    @Override
    public void send(Job job, PowerAction action, Sighting seen) {
        if (action == PowerAction.REBOOT) {
            throw CloudException.of(
                    Finding.UNSUPPORTED,
                    Operation.CONFIGURE,
                    "MAAS has no call that reboots a node. Use `muster stop`, and then `muster start`.");
        } else if (action == PowerAction.STOP) {
            stop(job);
        } else {
            start(job);
        }
    }

    /** MAAS's own record of the power is minutes old, so this has it ask the BMC. */
    @Override
    public Optional<Sighting> read(Job job) {
        return new Ownership(api)
                .node(Operation.OBSERVE, job.token(), job.instanceId())
                .map(node -> node.state() == State.DEPLOYED && node.hasPowerControl()
                        ? askBmc(job, node)
                        : Sightings.of(job.token(), node));
    }

    private Sighting askBmc(Job job, Node node) {
        Url url = api.url("machines", node.id()).query("op", "query_power_state");
        Condition condition =
                switch (api.get(Operation.OBSERVE, url, BmcAnswer.class).state()) {
                    case "on" -> Condition.RUNNING;
                    case "off" -> Condition.STOPPED;
                    default -> Condition.UNREACHABLE;
                };
        return new Sighting(
                job.token(),
                node.instance(),
                condition,
                condition == Condition.RUNNING ? null : node.failedStart().orElse(null));
    }

    private void stop(Job job) {
        Node node = switchable(job, Operation.CONFIGURE, "stopped");
        // By default MAAS cuts the power, and gives the system no time to write its disks.
        api.write(
                Operation.CONFIGURE,
                Change.post("stop it", node.path(), "power_off")
                        .with("stop_mode", "soft")
                        .with("comment", "Stopped by Muster"));
    }

    private void start(Job job) {
        String userData = job.userDataInBase64().orElse(null);
        Node node = switchable(job, Operation.CREATE, "started");
        if (job.launch().adopted() && userData == null) {
            throw refusal(
                    Operation.CREATE,
                    node,
                    "started",
                    "MAAS would delete its user data, which Muster cannot read. Switch it on at its BMC, or forget it and"
                            + " adopt it again with that `userData`");
        }
        api.write(
                Operation.CREATE,
                Change.post("start it", node.path(), "power_on")
                        .with("user_data", userData)
                        .with("comment", "Started by Muster"),
                job.userDataToConceal().toArray(String[]::new));
    }

    /** Read just before the call, since MAAS would switch the node whoever has it, and whatever its state. */
    private Node switchable(Job job, Operation operation, String deed) {
        Node node = new Ownership(api).require(operation, job);
        Optional<String> obstacle = Resolver.options(job.spec()).whyNotStoppable();
        if (obstacle.isPresent()) {
            throw refusal(operation, node, deed, obstacle.get());
        } else if (node.state() != State.DEPLOYED) {
            throw node.busy(operation, "only a Deployed node is " + deed);
        } else if (node.runsFromMemory()) {
            throw refusal(operation, node, deed, "it runs from memory, and a start would deploy it again");
        } else if (!node.hasPowerControl()) {
            throw refusal(operation, node, deed, "MAAS has no control of its power");
        }
        return node.requireUnlocked(operation, deed);
    }

    private static CloudException refusal(Operation operation, Node node, String deed, String why) {
        return CloudException.of(
                Finding.UNSUPPORTED,
                operation,
                "Node " + node.hostname() + " cannot be " + deed + ", since " + why + ".");
    }
}
