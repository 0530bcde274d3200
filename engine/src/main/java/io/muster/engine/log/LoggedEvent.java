package io.muster.engine.log;

import io.muster.core.event.Event;
import io.muster.core.event.EventCodec;
import io.muster.core.lifecycle.Journal;
import io.muster.core.lifecycle.Marker;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A record of {@code muster.events} or {@code muster.snapshots}, decoded. With a {@code marker}, it is no event. */
public record LoggedEvent(
        LogRecord record,
        EventCodec.Decoded decoded,
        @Nullable Marker marker) {
    private static final System.Logger LOG = System.getLogger(LoggedEvent.class.getName());

    public static LoggedEvent of(LogRecord record) {
        EventCodec.Decoded decoded = EventCodec.decode(record.keyText(), record.value());
        return new LoggedEvent(
                record,
                decoded,
                decoded instanceof EventCodec.Understood
                        ? null
                        : Marker.decode(record.keyText(), record.valueOrEmpty()).orElse(null));
    }

    public String name() {
        return record.keyText();
    }

    /** Null unless this release can read it as one. */
    public @Nullable Event event() {
        return decoded instanceof EventCodec.Understood understood ? understood.event() : null;
    }

    /** The same journal for a repeat, for a record that is about no name, and for any event of a frozen machine. */
    public Journal fold(Journal journal) {
        if (marker != null) {
            return journal.frozen() == null ? mark(journal) : journal;
        }
        if (decoded instanceof EventCodec.Understood understood) {
            try {
                Journal after = journal.read(understood.event(), record.offset());
                return understood.hasUnknownFields() && !after.equals(journal) ? after.asIncomplete() : after;
            } catch (RuntimeException bug) {
                return freeze(journal, "cannot be folded", bug);
            }
        }
        return decoded instanceof EventCodec.Unreadable ? freeze(journal, "cannot be read", null) : journal;
    }

    public Journal freeze(Journal journal, String why, @Nullable RuntimeException bug) {
        if (journal.frozen() == null) {
            LOG.log(
                    bug == null ? System.Logger.Level.WARNING : System.Logger.Level.ERROR,
                    "Machine " + name() + " is frozen: its event at offset " + record.offset() + " " + why,
                    bug);
        }
        return journal.freeze(decoded.description(), record.offset());
    }

    private Journal mark(Journal journal) {
        if (marker instanceof Marker.Purged purged && journal.uid().equals(Optional.of(purged.uid()))) {
            return Journal.empty(name());
        }
        if (marker instanceof Marker.Snapshot snapshot && journal.seen().isEmpty()) {
            return (record.partition().topic() == Topic.EVENTS
                            ? snapshot.journal().restoredAt(record.offset())
                            : snapshot.journal())
                    .followedBy(journal.unread());
        }
        return journal;
    }
}
