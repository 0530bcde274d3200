package io.muster.cli.backup;

import static java.util.Objects.requireNonNullElse;

import io.muster.cli.view.Phrases;
import io.muster.cli.view.Printer;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** A {@link RestoreReport} in words, each part with what to do about it. */
record ReportPrinter(Printer out) {

    void print(RestoreReport report) {
        report.unchecked().forEach(account -> out.warning(account.describe()));
        if (!report.adoptions().isEmpty()) {
            heading(
                    "Made since the backup",
                    report.adoptions(),
                    "These machines wait. Adopt all with `muster restore --adopt`, or one by one:");
            report.adoptions().forEach(adoption -> out.indented().verbatim(adoption.command()));
        }
        table(
                "Strays that match no one machine",
                report.strays(),
                "They are left alone. Apply the fleet files that made them and run this report again, or use `muster import`:",
                stray -> List.of(
                        stray.account(),
                        stray.instanceId(),
                        Phrases.joined(
                                ", ",
                                stray.name() == null ? "" : stray.name(),
                                stray.machines().isEmpty()
                                        ? ""
                                        : "perhaps for " + Phrases.names(stray.machines().stream()))));
        table(
                "Gone from the cloud",
                report.gone(),
                "`muster destroy` those that should be gone. `muster retry` makes one again, and a pool does so by itself:",
                ReportPrinter::row);
        table(
                "Without Muster's marks",
                report.unmarked(),
                "`muster forget` those that were handed back:",
                ReportPrinter::row);
        table(
                "To be deleted",
                report.deletes(),
                "That waits only for a resume. `muster forget --force` keeps an instance:",
                ReportPrinter::row);
        table(
                "Ending within a day",
                report.expiring(),
                "`muster extend` those that should stay:",
                expiry -> List.of(expiry.machine(), expiry.expiresAt().toString()));
        names("Under way, and going on by themselves", report.open());
        names("Still to be made", report.toCreate());
        out.blank();
        if (Stream.of(report.unchecked(), report.adoptions(), report.strays(), report.gone(), report.unmarked())
                .allMatch(List::isEmpty)) {
            out.line("Nothing differs from the clouds.");
        }
        if (!report.paused().isEmpty()) {
            out.line("Paused accounts get no creates or deletes. Once the former installation is stopped, go on with:");
            report.paused().forEach(account -> out.indented().verbatim("muster resume " + account));
        }
    }

    private <T> void table(String title, List<T> items, String advice, Function<T, List<String>> row) {
        if (!items.isEmpty()) {
            heading(title, items, advice);
            out.indented().table(items.stream().map(row).toList());
        }
    }

    private void names(String title, List<String> names) {
        if (!names.isEmpty()) {
            heading(title, names, Phrases.names(names.stream()));
        }
    }

    private void heading(String title, List<?> items, String text) {
        out.blank();
        out.line(title + " (" + items.size() + "). " + text);
    }

    private static List<String> row(RestoreReport.Instance instance) {
        return List.of(instance.machine(), instance.account(), requireNonNullElse(instance.instanceId(), ""));
    }
}
