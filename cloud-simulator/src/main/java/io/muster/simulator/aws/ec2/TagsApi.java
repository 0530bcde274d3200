package io.muster.simulator.aws.ec2;

import io.muster.simulator.aws.ec2.Attachments.Nic;
import io.muster.simulator.aws.query.Action;
import io.muster.simulator.aws.query.Filter;
import io.muster.simulator.aws.query.Params;
import io.muster.simulator.aws.query.Service;
import io.muster.simulator.aws.query.Xml;
import io.muster.simulator.http.Refusal;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** Reading and changing the tags of instances, volumes and network interfaces. A call changes all that it names, or none. */
public record TagsApi(Instances instances, Attachments attachments) {
    private static final Set<String> PARAMETERS = Set.of("ResourceId.N", "Tag.N.Key", "Tag.N.Value");
    private static final int MAX_TAGS = 50;
    private static final int MAX_KEY = 128;
    private static final int MAX_VALUE = 256;

    public List<Action> actions() {
        return List.of(
                Action.describe("Tags", this::describe),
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

    /** The tags that a create gives, by the type of resource. */
    static Map<String, Map<String, String>> specified(Params params, Set<String> taggable) {
        Map<String, Map<String, String>> byType = new HashMap<>();
        for (Params specification : params.members("TagSpecification")) {
            String type = specification.require("ResourceType");
            if (!taggable.contains(type)) {
                throw new Refusal(
                        400,
                        "InvalidParameterValue",
                        "'" + type + "' is not a valid taggable resource type for this operation.");
            }
            byType.put(type, adding(Map.of(), specification));
        }
        return byType;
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

    /** Only for resources that a filter names, and in one page. */
    private Xml describe(Action.Input input) {
        record Tag(String resource, String key, String value) {}
        List<String> ids = Filter.of(input.params()).stream()
                .filter(filter -> filter.name().equals("resource-id"))
                .findFirst()
                .orElseThrow(
                        () -> new Refusal(400, "InvalidParameterValue", "The simulator needs the filter resource-id"))
                .values();
        Predicate<Tag> shown = Filter.<Tag>all(
                input.params(),
                Map.of("resource-id", Tag::resource, "key", Tag::key, "value", Tag::value),
                tag -> Map.of());
        return new Xml()
                .items(
                        "tagSet",
                        ids.stream()
                                .distinct()
                                .flatMap(id -> tagsOf(id).entrySet().stream()
                                        .map(tag -> new Tag(id, tag.getKey(), tag.getValue())))
                                .filter(shown)
                                .map(tag -> new Xml()
                                        .add("resourceId", tag.resource())
                                        .add("key", tag.key())
                                        .add("value", tag.value())));
    }

    private Map<String, String> tagsOf(String id) {
        return instances
                .table
                .find(id)
                .map(Instance::tags)
                .or(() -> attachments.volumes.find(id).map(Volume::tags))
                .or(() -> attachments.nics.find(id).map(Nic::tags))
                .orElse(Map.of());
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
            Volume volume = attachments.volume(id);
            Volume changed = volume.tagged(change.apply(volume.tags()));
            return () -> attachments.save(changed);
        }
        if (id.startsWith("eni-")) {
            Nic nic = attachments.nic(id);
            Nic changed = new Nic(
                    id, nic.subnet(), nic.address(), nic.publicAddress(), change.apply(nic.tags()), nic.instanceId());
            return () -> attachments.save(changed);
        }
        Instance instance = instances.visible(id, now);
        Instance changed = instance.tagged(change.apply(instance.tags()));
        return () -> instances.save(changed);
    }
}
