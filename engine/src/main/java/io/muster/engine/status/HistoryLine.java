package io.muster.engine.status;

import io.muster.core.api.ErrorStatus;
import io.muster.core.api.HistoryEntry;
import io.muster.core.event.Event;
import io.muster.core.event.Writer;
import io.muster.core.lifecycle.Machine;
import io.muster.core.lifecycle.Order;
import io.muster.engine.Projection;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One line of a machine's history. {@code fleet} is that of the uid which it is about, and null if that has left the name. */
public record HistoryLine(String name, @Nullable String fleet, HistoryEntry entry) {
    static HistoryLine of(Projection.Change change, Event event, Machine after) {
        String fleet = Stream.of(after, change.before().machine())
                .filter(Objects::nonNull)
                .flatMap(machine -> Stream.of(machine.order(), machine.latestOrder()))
                .filter(order -> order.uid().equals(event.uid()))
                .map(Order::fleet)
                .findFirst()
                .orElse(null);
        return new HistoryLine(
                after.name(), fleet, HistoryEntry.of(event, change.after().version(), after));
    }

    /** Only a decision's line has a category and a rule, so that those lines count each failure once. A pause is none. */
    public Optional<ErrorStatus> decided() {
        return Optional.ofNullable(entry.error())
                .filter(error -> entry.writer() == Writer.CLASSIFIER_SERVICE && !error.isPause());
    }
}
