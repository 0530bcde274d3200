package io.muster.cli.view;

import io.muster.core.api.ErrorStatus;
import io.muster.core.api.PoolStatus;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Pools as they are at one moment. */
public record PoolReport(List<PoolStatus> pools) {
    private static final int MOST_EXPLAINED = 10;

    private static final List<String> HEADINGS =
            List.of("POOL", "FLEET", "STATE", "COUNT", "AVAILABLE", "CURRENT", "MEMBERS", "ACCOUNTS");

    /** What is left out first is what needs a person least. */
    static final Comparator<PoolStatus> URGENCY = Comparator.<PoolStatus, Boolean>comparing(
                    pool -> pool.state() != PoolStatus.State.BRAKED)
            .thenComparing(pool -> pool.error() == null)
            .thenComparing(PoolReport::isWell)
            .thenComparing(PoolStatus::name, Phrases.NAME_ORDER);

    public void print(Printer out) {
        printTable(out);
        printAttention(out);
    }

    /** Prints nothing if there are no pools. */
    public void printTable(Printer out) {
        if (pools.isEmpty()) {
            return;
        }
        Stream<List<String>> rows = pools.stream()
                .sorted(Comparator.comparing(PoolStatus::name, Phrases.NAME_ORDER))
                .map(pool -> Stream.of(
                                pool.name(),
                                pool.fleet(),
                                pool.state().id(),
                                pool.count(),
                                pool.available(),
                                pool.current(),
                                pool.members(),
                                pool.accounts().isEmpty() ? "-" : Phrases.byAccount(pool.accounts()))
                        .map(String::valueOf)
                        .toList());
        out.table(Stream.concat(Stream.of(HEADINGS), rows).toList(), "STATE", List.of("FLEET", "ACCOUNTS"));
    }

    /** What pools wait for. Prints nothing if all is well. */
    public void printAttention(Printer out) {
        List<PoolStatus> unwell =
                pools.stream().filter(pool -> !isWell(pool)).sorted(URGENCY).toList();
        for (PoolStatus pool : unwell.stream().limit(MOST_EXPLAINED).toList()) {
            out.blank();
            out.line(
                    Color.of(pool.state().id()),
                    pool.name() + ": " + pool.state().id());
            out.indented().line(pool.why());
            ErrorStatus error = pool.error();
            if (error != null) {
                out.indented().line(cloudsWords(error));
                if (!pool.why().contains(error.advice())) {
                    out.indented().line("Advice: " + error.advice());
                }
            }
        }
        if (unwell.size() > MOST_EXPLAINED) {
            out.line("And " + Phrases.count(unwell.size() - MOST_EXPLAINED, "other pool")
                    + ": see `muster pools NAME`, or `muster pools --json` for all.");
        }
    }

    static String oneLine(PoolStatus pool) {
        return pool.name() + ": " + pool.state().id() + ", " + pool.available() + " of " + pool.count() + " available, "
                + pool.current() + " current, " + Phrases.count(pool.members(), "member") + ". " + pool.why()
                + (pool.error() == null ? "" : " " + cloudsWords(pool.error()));
    }

    /** Whether its row says all that there is to say. A steady pool may have members that are stopped, or protected from a change. */
    public static boolean isWell(PoolStatus pool) {
        return pool.state() == PoolStatus.State.DESTROYED
                || (pool.state() == PoolStatus.State.STEADY
                        && IntStream.of(pool.available(), pool.current(), pool.members())
                                .allMatch(each -> each == pool.count()));
    }

    private static String cloudsWords(ErrorStatus error) {
        return ErrorGroup.source(error) + ": " + ErrorGroup.cloudsWords(error);
    }
}
