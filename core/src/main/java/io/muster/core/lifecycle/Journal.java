package io.muster.core.lifecycle;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.muster.core.event.Cause;
import io.muster.core.event.Event;
import io.muster.core.event.Fact;
import io.muster.core.event.Writer;
import io.muster.core.pool.Pool;
import io.muster.core.pool.PoolFold;
import io.muster.core.spec.PoolNames;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One service's place in one name's events. It has a machine, or if the name is a {@link PoolNames#key pool's key}, a pool.
 *
 * @param version the offset of the last event that counted, or -1
 * @param seen each writer's last sequence number
 * @param unread this service's own events that it has not yet read back from the log
 * @param requestOffset the last record of {@code muster.requests} that was obeyed for this name, or -1
 * @param frozen the event that could not be read or applied; nothing after it is folded, and nothing is done
 * @param incomplete whether fields of a later release were left out when it was folded or read
 * @param purging whether this service has said that the name is to be purged, and has not read that back
 */
public record Journal(
        String name,
        long version,
        Map<Writer, Long> seen,
        @Nullable Machine machine,
        @Nullable Pool pool,
        List<Event> unread,
        long requestOffset,
        @Nullable String frozen,
        @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean incomplete,
        @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean purging) {

    public static Journal empty(String name) {
        return new Journal(name, -1, Map.of(), null, null, List.of(), -1, null, false, false);
    }

    /** Whether folding its events again could give more, in a later release or after a bug is mended. */
    public boolean needsRefold() {
        return frozen != null || incomplete;
    }

    public Journal asIncomplete() {
        return new Journal(name, version, seen, machine, pool, unread, requestOffset, frozen, true, purging);
    }

    /** What a refold starts from. The service's own events stay, since they may not be in the log yet. */
    public Journal atItsStart() {
        return new Journal(name, -1, Map.of(), null, null, unread, -1, null, false, false);
    }

    /**
     * Folds the writer's next event, and drops any other. A lower number is a repeat. A higher one overtook a send that
     * failed, and will come again after it, since the relay starts over from its first failure.
     */
    public Journal read(Event event, long offset) {
        if (frozen != null || event.sequence() != lastSeen(event.writer()) + 1) {
            return this;
        }
        Map<Writer, Long> nowSeen = new HashMap<>(seen);
        nowSeen.put(event.writer(), event.sequence());
        boolean isPool = PoolNames.isKey(name);
        Optional<Machine> after = isPool ? Optional.empty() : Fold.apply(machine, event);
        Optional<Pool> poolAfter = isPool ? PoolFold.apply(pool, event) : Optional.empty();
        Cause cause = event.cause();
        return new Journal(
                name,
                after.isPresent() || poolAfter.isPresent() ? offset : version,
                Map.copyOf(nowSeen),
                after.orElse(machine),
                poolAfter.orElse(pool),
                unread.stream()
                        .filter(own -> own.writer() != event.writer() || own.sequence() > event.sequence())
                        .toList(),
                cause != null && cause.requestOffset() != null
                        ? Math.max(requestOffset, cause.requestOffset())
                        : requestOffset,
                null,
                incomplete,
                purging);
    }

    public Journal freeze(String reason, long offset) {
        return frozen != null
                ? this
                : new Journal(name, offset, seen, machine, pool, unread, requestOffset, reason, incomplete, purging);
    }

    /** Adds an event of this service's own, as the last of {@link #unread}. */
    public Journal write(String uid, Fact fact, Instant at) {
        List<Event> written = new ArrayList<>(unread);
        long earlier =
                unread.stream().filter(own -> own.writer() == fact.writer()).count();
        written.add(new Event(name, uid, lastSeen(fact.writer()) + earlier + 1, at, fact));
        return new Journal(
                name, version, seen, machine, pool, List.copyOf(written), requestOffset, frozen, incomplete, purging);
    }

    /** How it will be once this service's events are in the log, unless another's get there first. */
    public Journal expected() {
        Journal expected = this;
        for (Event own : unread) {
            expected = expected.read(own, version);
        }
        return expected;
    }

    /** The machine, if it is safe to act on: all that this service has said about it is in the log. */
    public Optional<Machine> actionable() {
        return frozen == null && unread.isEmpty() ? Optional.ofNullable(machine) : Optional.empty();
    }

    /** Whether the log has nothing on this name, and this service has written nothing for it. */
    public boolean isEmpty() {
        return version == -1 && equals(empty(name));
    }

    /** That of its machine or pool. */
    public Optional<String> uid() {
        return Optional.ofNullable(machine != null ? machine.order().uid() : pool != null ? pool.uid() : null);
    }

    /** Since when nothing is left of it but its record. For a pool, that holds only once its members have gone. */
    public Optional<Instant> endedAt() {
        if (needsRefold() || !unread.isEmpty()) {
            return Optional.empty();
        }
        return machine != null
                ? Optional.of(machine.since())
                        .filter(any ->
                                machine.phase().isOver() && machine.volumes().isEmpty())
                : Optional.ofNullable(pool).filter(Pool::destroy).map(Pool::at);
    }

    public Journal asPurging() {
        return new Journal(name, version, seen, machine, pool, unread, requestOffset, frozen, incomplete, true);
    }

    /** As the start of a name's events in another log, to which the former offsets mean nothing. */
    public Journal restoredAt(long offset) {
        return new Journal(name, offset, seen, machine, pool, unread, -1, frozen, incomplete, false);
    }

    /** This snapshot, with those of a service's own events that come after it. An earlier machine of the name may have had higher numbers. */
    public Journal followedBy(List<Event> own) {
        Instant began = machine == null ? Instant.MIN : machine.order().createdAt();
        List<Event> later = own.stream()
                .filter(event -> event.sequence() > lastSeen(event.writer())
                        && !event.at().isBefore(began))
                .toList();
        return new Journal(name, version, seen, machine, pool, later, requestOffset, frozen, incomplete, false);
    }

    private long lastSeen(Writer writer) {
        return seen.getOrDefault(writer, 0L);
    }
}
