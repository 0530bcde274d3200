package io.muster.cli.view;

import io.muster.core.api.ErrorStatus;
import io.muster.core.api.HistoryEntry;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;

/** A name's events, oldest first. */
public record HistoryReport(List<HistoryEntry> events) {

    public void print(Printer out) {
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of("TIME", "PHASE", "EVENT"));
        String advice = "";
        boolean over = false;
        for (HistoryEntry event : events) {
            // A replace is requested under the new uid while the old machine still has the name.
            if (over && !event.phase().isOver()) {
                rows.add(List.of("", "", "-- another machine of this name, uid " + event.uid()));
            }
            over = event.phase().isOver();
            rows.add(List.of(
                    event.at().truncatedTo(ChronoUnit.SECONDS).toString(),
                    event.phase().id(),
                    event.summary() + (event.actor() == null ? "" : ", by " + event.actor())));
            ErrorStatus error = event.error();
            if (error != null && !error.advice().equals(advice)) {
                advice = error.advice();
                rows.add(List.of("", "", "Rule " + error.rule() + ": " + advice));
            }
        }
        out.table(rows, "PHASE", List.of());
    }
}
