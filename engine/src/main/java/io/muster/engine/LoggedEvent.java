package io.muster.engine;

import io.muster.core.event.Event;
import io.muster.core.event.EventCodec;
import io.muster.core.lifecycle.Journal;
import io.muster.engine.log.LogRecord;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A record of {@code muster.events}, decoded. */
record LoggedEvent(LogRecord record, EventCodec.Decoded decoded) {
    private static final System.Logger LOG = System.getLogger(LoggedEvent.class.getName());

    static LoggedEvent of(LogRecord record) {
        return new LoggedEvent(record, EventCodec.decode(record.keyText(), record.value()));
    }

    String name() {
        return record.keyText();
    }

    /** Empty for a repeat, for a record that is no event, and for any event of a frozen machine. */
    Optional<Projection.Change> foldInto(Journal before, boolean replay) {
        Journal after = fold(before);
        Event event = after.frozen() == null && decoded instanceof EventCodec.Understood understood
                ? understood.event()
                : null;
        return after.equals(before)
                ? Optional.empty()
                : Optional.of(new Projection.Change(before, after, event, replay));
    }

    Journal freeze(Journal journal, String why, @Nullable RuntimeException bug) {
        if (journal.frozen() == null) {
            LOG.log(
                    bug == null ? System.Logger.Level.WARNING : System.Logger.Level.ERROR,
                    "Machine " + name() + " is frozen: its event at offset " + record.offset() + " " + why,
                    bug);
        }
        return journal.freeze(decoded.description(), record.offset());
    }

    private Journal fold(Journal journal) {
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
}
