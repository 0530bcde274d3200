package io.muster.simulator.openstack.nova;

import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A server. One that is deleted is kept for a while, with status DELETED. */
public record Server(
        String id,
        Order order,
        Instant created,
        List<String> tags,
        Map<String, String> metadata,
        boolean locked,
        State state) {
    static final String BUILD = "BUILD";
    static final String ACTIVE = "ACTIVE";
    static final String SHUTOFF = "SHUTOFF";
    static final String SHELVED = "SHELVED_OFFLOADED";
    static final String ERROR = "ERROR";
    static final String DELETED = "DELETED";

    /**
     * The part that changes by itself.
     *
     * @param zone where it has been placed
     * @param scheduled whether the scheduler has seen it; only from then on does it hold quota
     */
    public record State(
            String status,
            @Nullable Task task,
            @Nullable Failure fault,
            @Nullable String zone,
            boolean scheduled,
            @Nullable Instant launched,
            Instant updated) {}

    /** What Nova is doing with the server, and when it will be done. */
    public record Task(Step step, Instant due) {}

    public enum Step {
        SCHEDULING,
        SPAWNING,
        DELETING,
        POWERING_OFF,
        POWERING_ON,
        REBOOTING,
        SHELVING,
        UNSHELVING,
        UNPAUSING,
        RESUMING;

        public String label() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    public record Failure(int code, String message) {}

    public boolean exists() {
        return !state.status().equals(DELETED);
    }

    boolean holdsQuota() {
        return exists() && state.scheduled();
    }

    public Optional<Step> step() {
        return Optional.ofNullable(state.task()).map(Task::step);
    }

    /** Where it is, or else where it was asked to be. */
    public Optional<String> zone() {
        return Optional.ofNullable(state.zone()).or(() -> Optional.ofNullable(order.zone()));
    }

    boolean isShelved() {
        return state.status().equals(SHELVED);
    }

    /** What the guest is told that it is called. */
    String hostname() {
        String label =
                order.name().toLowerCase(Locale.ROOT).replaceAll("[ _.]", "-").replaceAll("[^a-z0-9-]", "");
        return label.substring(0, Math.min(label.length(), 63));
    }

    Server placedIn(@Nullable String zone) {
        return with(
                new State(state.status(), state.task(), state.fault(), zone, true, state.launched(), state.updated()));
    }

    Server busyWith(Step step, Instant now, Instant due) {
        return with(new State(
                state.status(),
                new Task(step, due),
                state.fault(),
                state.zone(),
                state.scheduled(),
                state.launched(),
                now));
    }

    Server resting(String status, @Nullable Failure fault, Instant now) {
        Instant launched = state.launched() == null && status.equals(ACTIVE) ? now : state.launched();
        return with(new State(status, null, fault, state.zone(), true, launched, now));
    }

    Server edited(List<String> newTags, Map<String, String> newMetadata, boolean nowLocked, Instant now) {
        State touched = new State(
                state.status(), state.task(), state.fault(), state.zone(), state.scheduled(), state.launched(), now);
        return new Server(id, order, created, newTags, newMetadata, nowLocked, touched);
    }

    private Server with(State next) {
        return new Server(id, order, created, tags, metadata, locked, next);
    }
}
