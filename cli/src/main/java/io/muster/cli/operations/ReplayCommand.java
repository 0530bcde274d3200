package io.muster.cli.operations;

import static java.util.stream.Collectors.groupingBy;

import com.fasterxml.jackson.annotation.JsonValue;
import io.muster.cli.Muster;
import io.muster.cli.Output;
import io.muster.cli.client.Client;
import io.muster.cli.client.ServerReply;
import io.muster.cli.machines.Confirmation;
import io.muster.cli.view.Color;
import io.muster.cli.view.Phrases;
import io.muster.cli.view.Printer;
import io.muster.cli.wait.WriteResult;
import io.muster.core.api.Receipt;
import io.muster.core.api.Replayed;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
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
public final class ReplayCommand implements Callable<Integer> {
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

    @Option(
            names = {"-y", "--yes"},
            description = "Do not ask, at a terminal, before a dead letter destroys a machine.")
    private boolean yes;

    @Mixin
    private Output output;

    /** The server reads the values, so that it alone decides what they may be. */
    record Body(
            @Nullable String category,
            @Nullable String account,
            @Nullable String since,
            boolean deadLetters,
            boolean dryRun,
            @Nullable Long upTo) {}

    record Json(@JsonValue ServerReply<Replayed> replayed) {}

    @Override
    public Integer call() {
        Client client = muster.connect();
        boolean asks = deadLetters && !dryRun && !yes && muster.environment().isAtTerminal();
        ServerReply<Replayed> received = asks ? redriveIfConfirmed(client) : client.replay(body(dryRun, null));
        output.jsonIfAsked(new Json(received));
        Replayed replayed = received.value();
        if (deadLetters) {
            printLetters(replayed.deadLetters(), output.words());
            printChanges(replayed.machines(), dryRun, output.words());
            new WriteResult(true, replayed.machines(), List.of()).printNotes(output.words());
        } else {
            new WriteResult(true, replayed.machines(), List.of())
                    .print(output, dryRun ? "Would retry" : "Retrying", "No machine was retried.");
        }
        return Muster.OK;
    }

    /** Only the letters that the dry run has seen are redriven, so that none destroys what was not shown. */
    private ServerReply<Replayed> redriveIfConfirmed(Client client) {
        ServerReply<Replayed> preview = client.replay(body(true, null));
        List<Receipt> receipts = preview.value().machines();
        long destroyed = receipts.stream().filter(ReplayCommand::destroys).count();
        if (destroyed > 0) {
            printChanges(receipts, true, output.errors());
            new Confirmation(muster.environment(), output.errors())
                    .require("Destroy " + Phrases.count(destroyed, "machine") + "?", "nothing was redriven");
        }
        return preview.value().deadLetters().stream()
                .map(Replayed.Letter::offset)
                .max(Comparator.naturalOrder())
                .map(last -> client.replay(body(false, last)))
                .orElse(preview);
    }

    private Body body(boolean onlySay, @Nullable Long upTo) {
        return new Body(category, account, since, deadLetters, onlySay, upTo);
    }

    private static boolean destroys(Receipt receipt) {
        return receipt.action() == Receipt.Action.DESTROY || receipt.action() == Receipt.Action.REPLACE;
    }

    private static void printChanges(List<Receipt> receipts, boolean would, Printer out) {
        Map<Boolean, List<String>> names = receipts.stream()
                .filter(Receipt::changed)
                .collect(groupingBy(
                        ReplayCommand::destroys, TreeMap::new, Collectors.mapping(Receipt::name, Collectors.toList())));
        if (names.isEmpty()) {
            out.line("No machine was changed.");
        }
        names.forEach((destroys, some) -> out.line(
                destroys ? Color.BAD : Color.NONE,
                (destroys ? would ? "Would destroy " : "Destroying " : would ? "Would change " : "Changed ")
                        + Phrases.count(some.size(), "machine") + ": " + Phrases.names(some.stream())));
    }

    private void printLetters(List<Replayed.Letter> letters, Printer out) {
        List<Replayed.Letter> refused =
                letters.stream().filter(letter -> !letter.redriven()).toList();
        out.line((dryRun ? "Would redrive " : "Redrove ") + (letters.size() - refused.size()) + " of "
                + Phrases.count(letters.size(), "dead letter") + ".");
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
