package io.muster.simulator.azure.arm;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.muster.simulator.azure.control.AzureSettings;
import io.muster.simulator.cloud.Call;
import io.muster.simulator.cloud.Site;
import io.muster.simulator.http.Json;
import io.muster.simulator.http.Reply;
import io.muster.simulator.store.Index;
import io.muster.simulator.store.Table;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Long-running operations. A resource has one at a time, and a new one cancels it. */
public final class Operations {
    private static final Duration KEPT = Duration.ofHours(1);
    private static final String CURRENT = "operation";
    private static final String RUNNING = "InProgress";

    /**
     * One operation.
     *
     * @param failure what it will end in, or has
     */
    public record Work(
            String id,
            Kind kind,
            String target,
            boolean deletes,
            Instant start,
            Instant end,
            String status,
            @Nullable Failure failure) {
        Work ended(String how, Instant at, @Nullable Failure why) {
            return new Work(id, kind, target, deletes, start, at, how, why);
        }
    }

    private final Site site;
    private final Resources resources;
    private final Table<Work> works;
    private final Index<Instant, Work> agenda;
    private final Map<Kind, BiConsumer<Resource, Work>> endings = new EnumMap<>(Kind.class);

    public Operations(Site site, Resources resources) {
        this.site = site;
        this.resources = resources;
        works = site.store().table("operations", Work.class);
        agenda = works.index(work -> Stream.of(
                work.status().equals(RUNNING) ? work.end() : work.end().plus(KEPT)));
    }

    public void register(FrontDoor door) {
        door.add(
                "GET",
                "/providers/Microsoft.Compute/locations/{location}/operations/{name}",
                "compute.showOperation",
                this::show);
        door.add(
                "GET",
                "/providers/Microsoft.Network/locations/{location}/operations/{name}",
                "network.showOperation",
                this::show);
    }

    /** Says what the end of an operation does to this kind of resource. Otherwise it only sets the state. */
    public void onEnd(Kind kind, BiConsumer<Resource, Work> ending) {
        endings.put(kind, ending);
    }

    /** Stores the resource, whose state says what is being done to it, and carries the work out at once if it takes no time. */
    public Work start(Resource resource, Instant now, Duration length, @Nullable Failure failure) {
        resources.find(resource.kind(), resource.id()).ifPresent(stored -> cancel(stored, now));
        Work work = new Work(
                site.newUuid(),
                resource.kind(),
                resource.id(),
                resource.state().equals("Deleting"),
                now,
                now.plus(length),
                RUNNING,
                failure);
        works.put(work.id(), work);
        resources.put(resource.withNote(CURRENT, work.id()));
        if (length.isZero()) {
            end(work);
        }
        return work;
    }

    public Optional<Work> running(Resource resource) {
        return works.find(resource.note(CURRENT)).filter(work -> work.status().equals(RUNNING));
    }

    /** Refuses a write to a resource that has an operation running, as Network does. */
    public void checkIdle(Resource resource) {
        if (running(resource).isPresent()) {
            throw new ArmError(
                    409,
                    "AnotherOperationInProgress",
                    "Another operation on this or dependent resource is in progress.");
        }
    }

    public void cancel(Resource resource, Instant now) {
        Failure preempted =
                new Failure("OperationPreempted", "Operation execution has been preempted by a more recent operation.");
        running(resource).ifPresent(work -> works.put(work.id(), work.ended("Canceled", now, preempted)));
    }

    /** Answers a DELETE. The check may refuse one that has something left to do. */
    public Reply delete(Kind kind, Call call, Consumer<Resource> check) {
        return resources
                .find(kind, call)
                .map(resource -> {
                    Work work = running(resource).filter(Work::deletes).orElseGet(() -> {
                        check.accept(resource);
                        return start(
                                resource.in("Deleting"),
                                call.now(),
                                site.settings().get(AzureSettings.DELETE_TIME),
                                Failure.wantedBy(call).orElse(null));
                    });
                    return accepted(work, call);
                })
                .orElseGet(() -> Reply.empty(204));
    }

    public Reply accepted(Work work, Call call) {
        return pointingAt(work, call, Reply.empty(202)).withHeader("Location", url(work, call) + "&monitor=true");
    }

    /** Answers a PUT with the resource as it now is. */
    public Reply written(Work work, Call call, boolean existed) {
        Resource resource = resources.find(work.kind(), work.target()).orElseThrow();
        return pointingAt(work, call, Reply.json(existed ? 200 : 201, resource.model()));
    }

    public void advanceTo(Instant now) {
        agenda.drainUpTo(now, work -> {
            if (work.status().equals(RUNNING)) {
                end(work);
            } else {
                works.remove(work.id());
            }
        });
    }

    private void end(Work work) {
        String status = work.failure() == null ? "Succeeded" : "Failed";
        works.put(work.id(), work.ended(status, work.end(), work.failure()));
        resources
                .find(work.kind(), work.target())
                .filter(resource -> resource.note(CURRENT).equals(work.id()))
                .map(resource -> resources.put(resource.in(status)))
                .ifPresent(resource ->
                        endings.getOrDefault(work.kind(), (any, ended) -> {}).accept(resource, work));
    }

    /** A failed operation is a 200 too, except at its {@code Location}. */
    private Reply show(Call call) {
        Work work = works.find(call.variable("name"))
                .orElseThrow(() -> new ArmError(404, "NotFound", "The entity was not found in this Azure location."));
        boolean running = work.status().equals(RUNNING);
        Failure failure = running ? null : work.failure();
        if (call.query().get("monitor").isPresent()) {
            return running
                    ? accepted(work, call)
                    : failure == null ? Reply.empty(200) : new ArmError(409, failure.code(), failure.message()).reply();
        }
        ObjectNode body = Json.object()
                .put("name", work.id())
                .put("status", work.status())
                .put("startTime", work.start().toString());
        if (failure != null) {
            body.set("error", Json.tree(failure));
        }
        return running
                ? withRetryAfter(Reply.ok(body))
                : Reply.ok(body.put("endTime", work.end().toString()));
    }

    private Reply pointingAt(Work work, Call call, Reply reply) {
        Reply pointing = reply.withHeader("Azure-AsyncOperation", url(work, call));
        return work.end().equals(work.start()) ? pointing : withRetryAfter(pointing);
    }

    private Reply withRetryAfter(Reply reply) {
        return reply.withHeader(
                "Retry-After", site.settings().get(AzureSettings.RETRY_AFTER).toString());
    }

    private String url(Work work, Call call) {
        return site.url() + Ids.SUBSCRIPTION_ID + "/providers/" + work.kind().provider() + "/locations/" + Ids.LOCATION
                + "/operations/" + work.id() + "?api-version="
                + call.query().get("api-version").orElseThrow();
    }
}
