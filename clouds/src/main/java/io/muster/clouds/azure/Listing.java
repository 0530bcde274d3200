package io.muster.clouds.azure;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import io.muster.clouds.common.calls.Url;
import io.muster.core.diagnosis.Operation;
import io.muster.core.event.Instance;
import io.muster.provisioning.cloud.CloudException;
import io.muster.provisioning.cloud.Sighting;
import io.muster.provisioning.cloud.Sighting.Condition;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Joins the lists of VMs, NICs and public addresses. Azure filters none of them by tag. */
final class Listing {
    record Statuses(List<Status> value, @Nullable String nextLink) implements Arm.Page<Status> {}

    record Status(String id, Resource.@Nullable Properties properties) {}

    private final Arm arm;
    private final Writes writes;

    /** Azure puts power states in a group's list when asked, though its reference does not promise that. */
    private volatile boolean mayExpand = true;

    /** The adopted VMs that are outside the account's group. After a restart, the first direct read of each brings it back. */
    private final Set<Marks> elsewhere = ConcurrentHashMap.newKeySet();

    Listing(Arm arm, Writes writes) {
        this.arm = arm;
        this.writes = writes;
    }

    /** Has lists look for this VM in whichever group it is, for as long as they show it. */
    void include(Marks marks) {
        if (marks.isInOtherGroup()) {
            elsewhere.add(marks);
        }
    }

    List<Sighting> list(String installation, Set<String> awaited) {
        writes.forgetOld();
        Map<Marks, Map<Part.Kind, Resource>> attempts = new LinkedHashMap<>();
        List<Sighting> sightings = new ArrayList<>();
        PartReader reader = new PartReader(arm, Operation.OBSERVE);
        for (Part.Kind kind : Part.CHAIN) {
            for (Resource resource : inGroup(arm.account().resourceGroup(), kind)) {
                reader.remember(resource);
                if (!installation.equals(resource.tagMap().get(Marks.INSTALLATION))) {
                    continue;
                }
                Optional<Marks> marks = Marks.on(arm.account(), kind, resource);
                if (marks.isPresent()) {
                    attempts.computeIfAbsent(marks.get(), any -> new EnumMap<>(Part.Kind.class))
                            .put(kind, resource);
                } else {
                    sightings.add(new Sighting("", Instance.of(resource.id()), Condition.IDLE, null));
                }
            }
        }
        Predicate<Marks> wanted = marks -> awaited.isEmpty() || awaited.contains(marks.token());
        attempts.keySet().removeIf(wanted.negate());
        elsewhere.stream()
                .filter(wanted)
                .collect(groupingBy(Marks::group, toSet()))
                .forEach((group, adopted) -> attempts.putAll(inOtherGroup(group, adopted, reader)));
        List<Resource> vms = attempts.values().stream()
                .flatMap(resources -> Stream.ofNullable(resources.get(Part.Kind.VM)))
                .filter(Listing::needsView)
                .toList();
        boolean lacksViews =
                !vms.isEmpty() && vms.stream().allMatch(vm -> vm.properties().instanceView() == null);
        Map<String, InstanceView> views = lacksViews ? views() : Map.of();
        attempts.forEach((marks, resources) -> {
            InstanceView listed = Optional.ofNullable(resources.get(Part.Kind.VM))
                    .map(Resource::view)
                    .orElse(InstanceView.NONE);
            InstanceView view = views.getOrDefault(marks.part(Part.Kind.VM).id(), listed);
            AttemptResources found = new AttemptResources(marks, resources, view, reader);
            sightings.add(found.as(condition(found, !awaited.isEmpty()), null));
        });
        return sightings;
    }

    /** The group's NICs, its public addresses, and those of its VMs whose power state the list has, by their ids in lower case. */
    Map<String, Resource> byId() {
        Map<String, Resource> all = new HashMap<>();
        for (Part.Kind kind : Part.CHAIN) {
            inGroup(arm.account().resourceGroup(), kind).stream()
                    .filter(resource ->
                            kind != Part.Kind.VM || resource.view().power().isPresent())
                    .forEach(resource -> all.put(resource.id().toLowerCase(Locale.ROOT), resource));
        }
        return all;
    }

    /** Nothing else of that group is shown, since it may be another account's. */
    private Map<Marks, Map<Part.Kind, Resource>> inOtherGroup(String group, Set<Marks> adopted, PartReader reader) {
        Map<Marks, Map<Part.Kind, Resource>> found = new LinkedHashMap<>();
        try {
            inGroup(group, Part.Kind.NIC).forEach(reader::remember);
            inGroup(group, Part.Kind.PUBLIC_IP).forEach(reader::remember);
            for (Resource vm : inGroup(group, Part.Kind.VM)) {
                Marks.on(arm.account(), Part.Kind.VM, vm)
                        .filter(adopted::contains)
                        .ifPresent(marks -> found.put(marks, Map.of(Part.Kind.VM, vm)));
            }
        } catch (CloudException e) {
            // A group that is closed to this identity must not hide every machine. Its own are then read one by one.
            if (!Objects.equals(e.error().status(), 403)) {
                throw e;
            }
        }
        adopted.stream().filter(marks -> !found.containsKey(marks)).forEach(elsewhere::remove);
        return found;
    }

    /** A failure is listed without its reason, since a list may be stale and the VM must be looked at first. */
    private Condition condition(AttemptResources found, boolean awaited) {
        Condition condition = found.condition();
        // The next part should go as soon as this one has. A sweep, which awaits nothing, must see what is left.
        if (awaited && found.marks().chain().stream().anyMatch(writes::lastWasDelete)) {
            return Condition.GONE;
        }
        if (condition == Condition.FAILED
                && found.failed().filter(writes::isQuiet).isPresent()) {
            return Condition.STARTING;
        }
        // The lists lag apart, and the power state is sometimes missing. What is incomplete gets a closer look.
        boolean hasGap = (condition == Condition.UNREACHABLE
                        && found.view().power().isEmpty())
                || (condition == Condition.RUNNING && found.get(Part.Kind.NIC).isEmpty());
        return hasGap && !found.marks().isAdopted() ? Condition.INCOMPLETE : condition;
    }

    private List<Resource> inGroup(String group, Part.Kind kind) {
        Url url = arm.url(arm.account().inGroup(group, kind.type), kind.version);
        if (kind == Part.Kind.VM && mayExpand) {
            try {
                return arm.list(Operation.OBSERVE, url.query("$expand", "instanceView"), Resource.Listing.class);
            } catch (CloudException e) {
                if (!Objects.equals(e.error().status(), 400) || e.error().operation() == Operation.AUTHENTICATE) {
                    throw e;
                }
                mayExpand = false;
            }
        }
        return arm.list(Operation.OBSERVE, url, Resource.Listing.class);
    }

    private static boolean needsView(Resource vm) {
        return !vm.isDeleting() && !vm.state().equals("creating");
    }

    /** The documented way to list power states, which takes the whole subscription. */
    Map<String, InstanceView> views() {
        Url url = arm.url(arm.account().inSubscription(Part.Kind.VM.type), Arm.COMPUTE)
                .query("statusOnly", true);
        Map<String, InstanceView> views = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (Status status : arm.list(Operation.OBSERVE, url, Statuses.class)) {
            Optional.ofNullable(status.properties())
                    .map(Resource.Properties::instanceView)
                    .ifPresent(view -> views.put(status.id(), view));
        }
        return views;
    }
}
