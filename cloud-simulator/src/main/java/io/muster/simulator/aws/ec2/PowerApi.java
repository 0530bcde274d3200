package io.muster.simulator.aws.ec2;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.muster.simulator.aws.query.Action;
import io.muster.simulator.aws.query.Service;
import io.muster.simulator.aws.query.Xml;
import io.muster.simulator.cloud.Settings;
import io.muster.simulator.http.Refusal;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;

/** Stopping, starting and rebooting instances, and what they print as they boot. */
public record PowerApi(Settings settings, Instances instances, Attachments attachments) {
    public static final String START = "ec2.StartInstances";

    private static final Set<String> BY_IDS = Set.of("InstanceId.N");

    public List<Action> actions() {
        return List.of(
                new Action(Service.EC2, "StopInstances", BY_IDS, input -> change(input, this::stop)),
                new Action(Service.EC2, "StartInstances", BY_IDS, input -> change(input, this::start)),
                new Action(Service.EC2, "RebootInstances", BY_IDS, this::reboot),
                new Action(Service.EC2, "GetConsoleOutput", Set.of("InstanceId", "Latest"), this::console));
    }

    private Xml change(Action.Input input, BiFunction<Instance, Action.Input, Instance> change) {
        return new Xml()
                .items(
                        "instancesSet",
                        instances.required(input).stream()
                                .map(instance -> InstanceViews.change(instance, change.apply(instance, input))));
    }

    private Instance stop(Instance instance, Action.Input input) {
        if (instance.order().spot()) {
            throw new Refusal(
                    400,
                    "UnsupportedOperation",
                    "You can't stop the Spot Instance '" + instance.id()
                            + "' because it is associated with a one-time Spot Instance request.");
        }
        return instances.stop(instance, input.now());
    }

    private Instance start(Instance instance, Action.Input input) {
        if (instance.state().equals(Instance.STOPPED)) {
            new Admission(settings, instances).check(instance.order());
        }
        return instances.start(instance, input.buildFailure(), input.now());
    }

    /** An instance shows as running throughout, and one that has terminated is passed over. */
    private Xml reboot(Action.Input input) {
        for (Instance instance : instances.required(input)) {
            if (instance.state().equals(Instance.RUNNING)) {
                instances.save(instance.rebooted());
            } else if (!instance.ending()) {
                throw new Refusal(
                        400,
                        "IncorrectState",
                        "Cannot reboot instance " + instance.id() + " that is currently in " + instance.state()
                                + " state.");
            }
        }
        return new Xml().add("return", true);
    }

    private Xml console(Action.Input input) {
        Instance instance = instances.visible(input.params().require("InstanceId"), input.now());
        if (input.params().flag("Latest").orElse(false)
                && instance.order().type().isPreviousGeneration()) {
            throw new Refusal(
                    400, "UnsupportedOperation", "The latest console output is not supported for this instance type.");
        }
        Optional<String> printed = attachments
                .nicOf(instance)
                .filter(any -> !instance.state().equals(Instance.PENDING))
                .map(nic -> "[    0.000000] Booting " + instance.order().image().name() + " on "
                        + instance.order().type().name() + "\r\n\r\n" + InstanceViews.hostname(nic) + " login: ");
        return new Xml()
                .add("instanceId", instance.id())
                .time("timestamp", input.now())
                .add(
                        "output",
                        printed.map(text -> Base64.getEncoder().encodeToString(text.getBytes(UTF_8)))
                                .orElse(null));
    }
}
