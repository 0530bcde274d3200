package io.muster.clouds.maas;

import io.muster.clouds.common.calls.Url;
import io.muster.core.diagnosis.Finding;
import io.muster.core.diagnosis.Operation;
import io.muster.provisioning.cloud.CloudException;
import io.muster.provisioning.cloud.Job;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Proves that a node is an attempt's. The agent name does, unless the node was adopted, or "Mark broken" has cleared that. */
record Ownership(Api api) {
    private static final String ALLOCATION_EVENT = "User acquiring node";
    private static final int EVENTS_A_PAGE = 1000;
    private static final int MOST_PAGES = 20;

    record Events(List<Entry> events) {
        record Entry(long id, String type, String description) {}
    }

    /** The attempt's node. Without an id, only its agent name can find it. */
    Optional<Node> node(Operation operation, String token, @Nullable String id) {
        return api.allocatedTo(operation, token, id)
                .or(() -> Optional.ofNullable(id)
                        .flatMap(known -> api.machine(operation, known))
                        .filter(node -> isProvedByMarks(operation, node, token)));
    }

    /** The job's node, for a call that makes no sense without it. */
    Node require(Operation operation, Job job) {
        return node(operation, job.token(), job.instanceId())
                .orElseThrow(() ->
                        CloudException.of(Finding.BUSY, operation, "The node is no longer allocated to this machine."));
    }

    /** The attempt that has a node without annotations: the event log names it, and the agent name confirms it. */
    Optional<Marks.Owner> byItsLog(Operation operation, Node node) {
        return lastAllocation(operation, node)
                .flatMap(event -> Marks.ownerInComment(event.description()))
                .filter(owner ->
                        api.allocatedTo(operation, owner.token(), node.id()).isPresent());
    }

    /** Its annotations could be left from before another allocation, so the event log must agree with them. */
    boolean isProvedByMarks(Operation operation, Node node, String token) {
        boolean inUse = switch (node.state()) {
            case FAILED, DEPLOYED -> true;
            case DEPLOYING, WITH_OPERATOR, UNKNOWN -> node.owner() != null;
            case READY, ALLOCATED, RELEASING, RELEASE_FAILED -> false;
        };
        return inUse
                && hasMarksOf(node, token)
                && Marks.adoptedIn(node)
                        .map(allocation -> lastAllocationId(operation, node) <= allocation)
                        .orElseGet(() -> wasLastAllocatedTo(operation, node, token));
    }

    /** Before MAAS 3.6, "Mark broken" clears the owner too. */
    boolean hasMarksOf(Node node, String token) {
        return Marks.token(node).equals(token)
                && (node.owner() == null || api.user().username().equals(node.owner()));
    }

    boolean wasLastAllocatedTo(Operation operation, Node node, String token) {
        return lastAllocation(operation, node)
                .flatMap(event -> Marks.ownerInComment(event.description()))
                .filter(owner -> owner.token().equals(token))
                .isPresent();
    }

    /** 0 if the log has none, as for a node that was already deployed when MAAS was told of it. */
    long lastAllocationId(Operation operation, Node node) {
        return lastAllocation(operation, node).map(Events.Entry::id).orElse(0L);
    }

    /** What the event log says of the node's latest allocation, which includes that call's comment. */
    private Optional<Events.Entry> lastAllocation(Operation operation, Node node) {
        Url newestFirst = api.url("events")
                .query("op", "query")
                .query("id", node.id())
                .query("level", "DEBUG")
                .query("limit", EVENTS_A_PAGE);
        Long before = null;
        for (int page = 0; page < MOST_PAGES; page++) {
            List<Events.Entry> events = api.get(operation, newestFirst.query("before", before), Events.class)
                    .events();
            Optional<Events.Entry> found = events.stream()
                    .filter(event -> event.type().equals(ALLOCATION_EVENT))
                    .findFirst();
            if (found.isPresent() || events.size() < EVENTS_A_PAGE) {
                return found;
            }
            before = events.get(events.size() - 1).id();
        }
        return Optional.empty();
    }
}
