package io.muster.simulator.aws.ec2;

import io.muster.simulator.aws.ec2.Attachments.Nic;
import io.muster.simulator.aws.ec2.Attachments.Volume;
import io.muster.simulator.aws.query.Action;
import io.muster.simulator.aws.query.Params;
import io.muster.simulator.aws.query.Service;
import io.muster.simulator.aws.query.Xml;
import io.muster.simulator.http.Refusal;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/** Changing the tags of instances, volumes and network interfaces. A call changes all that it names, or none. */
public record TagsApi(Instances instances, Attachments attachments) {
    private static final Set<String> PARAMETERS = Set.of("ResourceId.N", "Tag.N.Key", "Tag.N.Value");
    private static final int MAX_TAGS = 50;
    private static final int MAX_KEY = 128;
    private static final int MAX_VALUE = 256;

    public List<Action> actions() {
        return List.of(
                new Action(
                        Service.EC2,
                        "CreateTags",
                        PARAMETERS,
                        input -> change(input, tags -> adding(tags, input.params()))),
                new Action(
                        Service.EC2,
                        "DeleteTags",
                        PARAMETERS,
                        input -> change(input, tags -> removing(tags, input.params()))));
    }

    static Map<String, String> adding(Map<String, String> tags, Params params) {
        params.require("Tag.1.Key");
        Map<String, String> more = new TreeMap<>(tags);
        for (Params tag : params.members("Tag")) {
            String key = tag.require("Key");
            String value = tag.get("Value").orElse("");
            if (key.toLowerCase(Locale.ROOT).startsWith("aws:")) {
                throw Params.invalid("key", key, "Tag keys starting with 'aws:' are reserved for internal use");
            }
            if (key.isEmpty() || key.length() > MAX_KEY || value.length() > MAX_VALUE) {
                throw Params.invalid(
                        "key", key, "A key has 1 to " + MAX_KEY + " characters, and a value up to " + MAX_VALUE);
            }
            more.put(key, value);
        }
        if (more.size() > MAX_TAGS) {
            throw new Refusal(400, "TagLimitExceeded", "The maximum number of Tags for a resource has been reached.");
        }
        return more;
    }

    /** With no tag named, all of them go. */
    private static Map<String, String> removing(Map<String, String> tags, Params params) {
        List<Params> named = params.members("Tag");
        Map<String, String> fewer = new TreeMap<>(named.isEmpty() ? Map.of() : tags);
        for (Params tag : named) {
            String key = tag.require("Key");
            tag.get("Value").ifPresentOrElse(value -> fewer.remove(key, value), () -> fewer.remove(key));
        }
        return fewer;
    }

    private Xml change(Action.Input input, UnaryOperator<Map<String, String>> change) {
        input.params().require("ResourceId.1");
        List<Runnable> writes = input.params().list("ResourceId").stream()
                .map(id -> prepare(id, change, input.now()))
                .toList();
        writes.forEach(Runnable::run);
        return new Xml().add("return", true);
    }

    private Runnable prepare(String id, UnaryOperator<Map<String, String>> change, Instant now) {
        if (id.startsWith("vol-")) {
            Volume volume = attachments
                    .volumes
                    .find(id)
                    .orElseThrow(() ->
                            new Refusal(400, "InvalidVolume.NotFound", "The volume '" + id + "' does not exist."));
            Volume changed = new Volume(id, volume.disk(), change.apply(volume.tags()), volume.instanceId());
            return () -> attachments.save(changed);
        }
        if (id.startsWith("eni-")) {
            Nic nic = attachments
                    .nics
                    .find(id)
                    .orElseThrow(() -> new Refusal(
                            400,
                            "InvalidNetworkInterfaceID.NotFound",
                            "The networkInterface ID '" + id + "' does not exist"));
            Nic changed = new Nic(
                    id, nic.subnet(), nic.address(), nic.publicAddress(), change.apply(nic.tags()), nic.instanceId());
            return () -> attachments.save(changed);
        }
        Instance instance = instances.visible(id, now);
        Instance changed = instance.tagged(change.apply(instance.tags()));
        return () -> instances.save(changed);
    }
}
