package io.muster.engine.backup;

import static java.util.Objects.requireNonNull;

import io.muster.core.event.Cause;
import io.muster.core.event.Event;
import io.muster.core.event.Wish;
import io.muster.core.lifecycle.Journal;
import io.muster.core.lifecycle.Machine;
import io.muster.core.lifecycle.Order;
import io.muster.core.lifecycle.Stage;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** A deadline that has passed since a backup would delete an instance on old knowledge, so a restore moves it. */
final class Deadlines {

    /** The {@code ttl} may have been extended since the backup, and this is the operator's time to do so again. */
    static final Duration LEAST_TTL = Duration.ofHours(1);

    /** No token can have this name. */
    static final Cause RESTORE = new Cause("(restore)", null, null);

    private Deadlines() {}

    /** The events that follow the machine's last. */
    static List<Event> moved(Journal journal, Instant now) {
        Machine machine = journal.machine();
        if (machine == null || journal.frozen() != null) {
            return List.of();
        }
        Journal written = journal;
        // Its instance may have been finished long ago, and would be deleted as one that came too late.
        if (machine.givesUpAt().isPresent()
                && machine.isIn(List.of(Stage.OPENED, Stage.UNKNOWN, Stage.BUILDING, Stage.ADOPTING)::contains)) {
            Order order = machine.order();
            written = written.write(
                    order.uid(), new Wish.RetryRequested(order.revision() + 1, RESTORE, order.stray()), now);
        }
        Order latest = requireNonNull(written.expected().machine()).latestOrder();
        Instant earliest = now.plus(LEAST_TTL);
        if (latest.expiresAt() != null && latest.expiresAt().isBefore(earliest)) {
            written = written.write(
                    latest.uid(), new Wish.ExtendRequested(latest.revision() + 1, RESTORE, earliest), now);
        }
        return written.unread();
    }
}
