package io.muster.cli;

import com.fasterxml.jackson.annotation.JsonValue;
import io.muster.cli.client.Received;
import io.muster.cli.view.Printer;
import io.muster.cli.view.Words;
import io.muster.core.api.Replayed;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

@Command(
        name = "replay",
        description = "Retry every machine whose current error matches, or redrive dead letters.",
        footerHeading = Muster.EXAMPLES,
        footer = {
            "  muster replay --category missing --account prod --since 2h",
            "  muster replay --dead-letters --dry-run"
        })
final class ReplayCommand implements Callable<Integer> {
    private static final int MOST_SHOWN = 20;

    @ParentCommand
    private Muster muster;

    @Option(names = "--category", paramLabel = "C", description = "Only errors of this category, such as quota.")
    private @Nullable String category;

    @Option(names = "--account", paramLabel = "A", description = "Only this account's machines.")
    private @Nullable String account;

    @Option(
            names = "--since",
            paramLabel = "T",
            description = "Only what failed since then: 2h, 2030-01-31 or 2030-01-31T08:00:00Z.")
    private @Nullable String since;

    @Option(names = "--dead-letters", description = "Send the requests among the dead letters again.")
    private boolean deadLetters;

    @Option(names = "--dry-run", description = "Say what would happen, and change nothing.")
    private boolean dryRun;

    @Mixin
    private Output output;

    /** The server reads the values, so that it alone decides what they may be. */
    record Body(
            @Nullable String category,
            @Nullable String account,
            @Nullable String since,
            boolean deadLetters,
            boolean dryRun) {}

    record Json(@JsonValue Received<Replayed> replayed) {}

    @Override
    public Integer call() {
        Received<Replayed> received = muster.connect().replay(new Body(category, account, since, deadLetters, dryRun));
        output.jsonIfAsked(new Json(received));
        Replayed replayed = received.value();
        if (deadLetters) {
            printLetters(replayed.deadLetters(), output.words());
        }
        String doing = deadLetters ? dryRun ? "Would change" : "Changed" : dryRun ? "Would retry" : "Retrying";
        new Answer(true, replayed.machines(), List.of())
                .print(output, doing, deadLetters ? "No machine was changed." : "No machine was retried.");
        return Muster.OK;
    }

    private void printLetters(List<Replayed.Letter> letters, Printer out) {
        List<Replayed.Letter> refused =
                letters.stream().filter(letter -> !letter.redriven()).toList();
        out.line((dryRun ? "Would redrive " : "Redrove ") + (letters.size() - refused.size()) + " of "
                + Words.count(letters.size(), "dead letter") + ".");
        refused.stream()
                .skip(Math.max(0, refused.size() - MOST_SHOWN))
                .forEachOrdered(letter -> out.indented()
                        .line("Not letter " + letter.offset()
                                + (letter.requestId() == null ? "" : " (" + letter.requestId() + ")") + ": "
                                + letter.refusal()));
        if (refused.size() > MOST_SHOWN) {
            out.indented().line("And " + (refused.size() - MOST_SHOWN) + " older ones: see --json.");
        }
    }
}
