package io.muster.simulator.aws.ec2;

import static java.util.stream.Collectors.toSet;

import io.muster.simulator.aws.query.Action;
import io.muster.simulator.aws.query.Filter;
import io.muster.simulator.aws.query.Pages;
import io.muster.simulator.aws.query.Params;
import io.muster.simulator.aws.query.Service;
import io.muster.simulator.aws.query.Xml;
import io.muster.simulator.cloud.Settings;
import io.muster.simulator.http.Refusal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Describing and terminating instances. */
public final class InstancesApi {
    private static final String BY_ID = "instance-id";

    private static final Map<String, Function<Instance, String>> FIELDS = Map.of(
            BY_ID,
            Instance::id,
            "client-token",
            Instance::token,
            "instance-state-name",
            Instance::state,
            "instance-type",
            instance -> instance.order().type().name(),
            "image-id",
            instance -> instance.order().image().id(),
            "availability-zone",
            instance -> instance.order().subnet().zone());

    private final Instances instances;
    private final InstanceViews views;
    private final Pages<Instance> pages;

    public InstancesApi(Settings settings, Instances instances, Attachments attachments) {
        this.instances = instances;
        views = new InstanceViews(settings, attachments);
        pages = new Pages<>(settings, instances.table, Instance::id);
    }

    public List<Action> actions() {
        return List.of(
                Action.describe("Instances", this::describe, "InstanceId.N"),
                new Action(Service.EC2, "TerminateInstances", Set.of("InstanceId.N"), this::terminate));
    }

    private Xml describe(Action.Input input) {
        Params params = input.params();
        if (params.get("InstanceId.1").isPresent() && params.get("MaxResults").isPresent()) {
            throw new Refusal(
                    400,
                    "InvalidParameterCombination",
                    "The parameter instancesSet cannot be used with the parameter maxResults");
        }
        List<Instance> named = instances.named(input);
        Predicate<Instance> shown = Filter.all(params, FIELDS, Instance::tags)
                .and(instance -> !instance.visible().isAfter(input.now()));
        return pages.page(
                params,
                "reservationSet",
                before -> named.isEmpty() ? candidates(Filter.of(params), before) : named.stream(),
                shown,
                views::reservation);
    }

    /** Goes through the narrowest index that a filter allows, so that a lookup does not slow down as the cloud grows. */
    private Stream<Instance> candidates(List<Filter> filters, long before) {
        Optional<Filter> narrowest = filters.stream()
                .filter(filter -> filter.isLiteral()
                        && (filter.name().equals(BY_ID) || filter.tagKey().isPresent()))
                .min(Comparator.comparingInt(filter ->
                        tagKeys(filter).mapToInt(instances.byTag::count).sum()));
        if (narrowest.isEmpty()) {
            return instances.table.newestFirst(before);
        }
        Filter filter = narrowest.get();
        List<String> keys = tagKeys(filter).toList();
        if (keys.size() == 1) {
            return instances.byTag.newestFirst(keys.get(0), before);
        }
        Stream<Instance> found = filter.name().equals(BY_ID)
                ? filter.values().stream().distinct().flatMap(id -> instances.table.find(id).stream())
                : keys.stream().flatMap(key -> instances.byTag.get(key).stream());
        return found.filter(instance -> pages.position(instance) < before)
                .sorted(Comparator.comparingLong(pages::position).reversed());
    }

    private static Stream<String> tagKeys(Filter filter) {
        return filter.tagKey().stream()
                .flatMap(key -> filter.values().stream().distinct().map(value -> Instances.tagKey(key, value)));
    }

    /** A protected instance fails the call, and spares only the instances of its own zone. */
    private Xml terminate(Action.Input input) {
        List<Instance> named = instances.required(input);
        List<Instance> guarded = named.stream()
                .filter(instance -> instance.protect() && !instance.ending())
                .toList();
        Set<String> spared = guarded.stream()
                .map(instance -> instance.order().subnet().zone())
                .collect(toSet());
        List<Xml> changes = new ArrayList<>();
        for (Instance instance : named) {
            if (!spared.contains(instance.order().subnet().zone())) {
                changes.add(InstanceViews.change(
                        instance, instances.shutDown(instance, Instance.Reason.ASKED, input.now())));
            }
        }
        if (!guarded.isEmpty()) {
            throw new Refusal(
                    400,
                    "OperationNotPermitted",
                    "The instance '" + guarded.get(0).id()
                            + "' may not be terminated. Modify its 'disableApiTermination' instance attribute and try again.");
        }
        return new Xml().items("instancesSet", changes.stream());
    }
}
