package io.muster.simulator.aws.ec2;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An instance, from its launch until an hour after it has terminated.
 *
 * @param visible from when on calls know of it
 * @param future what will happen to it unless somebody steps in, in order
 */
record Instance(
        String id,
        Order order,
        @Nullable ClientToken clientToken,
        Instant launched,
        Instant visible,
        Map<String, String> tags,
        boolean protect,
        String state,
        @Nullable Reason reason,
        List<Change> future,
        int reboots) {
    static final String PENDING = "pending";
    static final String RUNNING = "running";
    static final String STOPPING = "stopping";
    static final String STOPPED = "stopped";
    static final String SHUTTING_DOWN = "shutting-down";
    static final String TERMINATED = "terminated";

    /**
     * The token of a launch.
     *
     * @param scope the zone if the launch named one, or a subnet in it; otherwise the region
     * @param fingerprint of the launch's parameters
     */
    record ClientToken(String value, String scope, String fingerprint) {
        String key() {
            return scope + "/" + value;
        }
    }

    record Reason(String code, String message) {
        static final String INTERNAL_ERROR = "Server.InternalError";
        static final Reason ASKED = of("Client.UserInitiatedShutdown: User initiated shutdown");

        /** The code is the message's prefix, if it has one. */
        static Reason of(String message) {
            return message.matches("(?s)(Client|Server)\\.[\\w.]+:.*")
                    ? new Reason(message.substring(0, message.indexOf(':')), message)
                    : new Reason(INTERNAL_ERROR, INTERNAL_ERROR + ": " + message);
        }
    }

    enum Step {
        RUN,
        STOP,
        SHUT_DOWN,
        TERMINATE,
        DROP_TAGS,
        FORGET
    }

    record Change(Instant at, Step step, @Nullable Reason reason) {}

    String token() {
        return clientToken == null ? "" : clientToken.value();
    }

    boolean ending() {
        return state.equals(SHUTTING_DOWN) || state.equals(TERMINATED);
    }

    Instance in(String next, @Nullable Reason why, List<Change> then) {
        return new Instance(
                id, order, clientToken, launched, visible, tags, protect, next, why, List.copyOf(then), reboots);
    }

    Instance tagged(Map<String, String> changed) {
        return new Instance(
                id, order, clientToken, launched, visible, changed, protect, state, reason, future, reboots);
    }

    Instance protecting(boolean on) {
        return new Instance(id, order, clientToken, launched, visible, tags, on, state, reason, future, reboots);
    }

    Instance rebooted() {
        return new Instance(
                id, order, clientToken, launched, visible, tags, protect, state, reason, future, reboots + 1);
    }

    Instance inGroups(List<Catalog.Group> groups) {
        return new Instance(
                id,
                order.withGroups(groups),
                clientToken,
                launched,
                visible,
                tags,
                protect,
                state,
                reason,
                future,
                reboots);
    }
}
