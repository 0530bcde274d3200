package io.muster.engine.status;

import io.muster.core.api.ErrorStatus;
import io.muster.core.api.HistoryEntry;
import io.muster.core.event.Writer;
import java.util.Optional;

/** One line of a machine's history. */
public record HistoryLine(String name, HistoryEntry entry) {
    /** Only a decision's line has a category and a rule, so that those lines count each failure once. A pause is none. */
    public Optional<ErrorStatus> decided() {
        return Optional.ofNullable(entry.error())
                .filter(error -> entry.writer() == Writer.CLASSIFIER_SERVICE && !error.isPause());
    }
}
