package io.muster.status.console;

import io.muster.core.api.ErrorStatus;
import io.muster.core.api.HistoryEntry;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A stretch of a machine's history, newest first.
 *
 * @param older the version before which the history goes on, if it does
 */
public record Timeline(List<Chapter> chapters, @Nullable Long older, boolean latest) {
    static final int PAGE_SIZE = 100;

    /** The events of one attempt. */
    public record Chapter(String id, String title, List<Item> items) {}

    /** {@code reason} is why the rule behind a decision says what it does. */
    public record Item(HistoryEntry entry, String reason) {
        public String tone() {
            return switch (entry.type()) {
                case "ProvisionFailed", "VolumeFailed" -> entry.summary().startsWith("Withheld") ? "held" : "bad";
                case "ProvisionAbandoned" -> "bad";
                case "ProvisionSuspended", "ProvisionHeld", "ProvisionSkipped", "RetryScheduled" -> "held";
                case "ProvisionSucceeded", "InstanceFound", "PowerChanged", "InstanceAdjusted" -> "good";
                default -> entry.actor() == null ? "quiet" : "busy";
            };
        }
    }

    /** {@code entries} has one more than a page if there are older ones. */
    static Timeline of(List<HistoryEntry> entries, String uid, boolean latest, Function<ErrorStatus, String> reasons) {
        List<Chapter> chapters = new ArrayList<>();
        HistoryEntry previous = null;
        for (HistoryEntry entry : entries.subList(0, Math.min(PAGE_SIZE, entries.size()))) {
            if (previous == null
                    || previous.attempt() != entry.attempt()
                    || !previous.uid().equals(entry.uid())) {
                String title = entry.attempt() == 0 ? "Before any attempt" : "Attempt " + entry.attempt();
                chapters.add(new Chapter(
                        entry.uid() + "-" + entry.attempt(),
                        entry.uid().equals(uid) ? title : title + ", of another machine of this name",
                        new ArrayList<>()));
            }
            chapters.get(chapters.size() - 1)
                    .items()
                    .add(new Item(entry, entry.error() == null ? "" : reasons.apply(entry.error())));
            previous = entry;
        }
        return new Timeline(
                chapters,
                entries.size() > PAGE_SIZE ? entries.get(PAGE_SIZE - 1).version() : null,
                latest);
    }
}
