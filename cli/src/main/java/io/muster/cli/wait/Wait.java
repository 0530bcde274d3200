package io.muster.cli.wait;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.muster.cli.Output;
import io.muster.cli.client.Client;
import io.muster.cli.client.ServerReply;
import io.muster.cli.client.Sleeper;
import io.muster.cli.machines.UnlistedMachines;
import io.muster.cli.view.Color;
import io.muster.cli.view.Phrases;
import io.muster.cli.view.PoolReport;
import io.muster.cli.view.Printer;
import io.muster.cli.view.Progress;
import io.muster.cli.view.Screen;
import io.muster.cli.view.StatusReport;
import io.muster.core.api.MachineStatus;
import io.muster.core.api.PoolStatus;
import io.muster.core.api.Problem;
import io.muster.core.api.Receipt;
import io.muster.core.text.Durations;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Follows the machines and pools of a write until they are at rest, and sums up. */
public record Wait(Client client, Sleeper time, Output output) {

    /** A screen's last view stays as a table, up to this size. */
    private static final int MOST_LEFT_ON_SCREEN = 50;

    record Json(
            boolean accepted,
            boolean timedOut,
            List<ServerReply<MachineStatus>> machines,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<ServerReply<PoolStatus>> pools,
            List<Problem> problems,
            @Nullable List<String> unlisted,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> unlistedPools) {}

    /** Returns the command's exit status. */
    public int follow(WriteResult answer, Goal goal, Duration timeout) {
        // A pool may replace a machine that it takes in at once, so only the pool is waited for.
        List<Receipt> own = answer.machines().stream()
                .filter(receipt -> receipt.action() != Receipt.Action.JOIN)
                .toList();
        if (own.isEmpty() && answer.pools().isEmpty()) {
            return answer.finish(output);
        }
        Instant start = time.now();
        AwaitedMachines machines = new AwaitedMachines(goal, own);
        AwaitedPools pools = new AwaitedPools(goal, answer.pools());
        Printer out = output.words();
        Optional<Screen> screen = output.screen();
        Progress progress = Progress.of(screen, out, time);
        boolean atRest = new Poller(time, progress::outage).until(() -> look(machines, pools, progress), timeout);
        progress.end();
        printOutcome(machines.concerned(), pools.concerned(), screen.isPresent());

        boolean metGoal = machines.metGoal() && pools.metGoal();
        printEnd(
                out,
                metGoal,
                atRest
                        ? (metGoal ? "Done in " : "Not all went well, after ") + Phrases.roughly(time.since(start))
                                + ": " + tally(machines, pools) + leftOver(answer) + "."
                        : timedOut(timeout, tally(machines, pools), pools.isAtRest() ? "status" : "pools"));
        output.jsonIfAsked(new Json(
                answer.accepted(),
                !atRest,
                machines.statuses(),
                pools.statuses(),
                answer.problems(),
                answer.unlisted(),
                answer.unlistedPools()));
        return answer.exitStatus(metGoal);
    }

    private void printOutcome(List<MachineStatus> machines, List<PoolStatus> pools, boolean onScreen) {
        Printer out = output.words();
        StatusReport report = new StatusReport(machines, time.now());
        if (onScreen && !machines.isEmpty() && machines.size() <= MOST_LEFT_ON_SCREEN) {
            report.printTable(out);
        }
        report.printAttention(out);
        if (!pools.isEmpty() && pools.size() <= MOST_LEFT_ON_SCREEN) {
            out.blank();
            new PoolReport(pools).printTable(out);
        }
        new PoolReport(pools).printAttention(out);
    }

    static void printEnd(Printer out, boolean metGoal, String words) {
        out.blank();
        out.line(metGoal ? Color.GOOD : Color.BAD, words);
    }

    static String timedOut(Duration timeout, String tally, String commandThatShows) {
        return "Timed out after " + Durations.format(timeout) + ": " + tally
                + ". Nothing was cancelled: Muster carries on, and `muster " + commandThatShows
                + "` shows how far it is.";
    }

    private boolean look(AwaitedMachines machines, AwaitedPools pools, Progress progress) {
        machines.look(client);
        pools.look(client.pools());
        boolean atRest = machines.isAtRest() && pools.isAtRest();
        if (!atRest) {
            progress.show(tally(machines, pools), pools.concerned(), machines.concerned());
        }
        return atRest;
    }

    private static String tally(AwaitedMachines machines, AwaitedPools pools) {
        return Phrases.joined(", ", machines.tally(), pools.tally());
    }

    private static String leftOver(WriteResult answer) {
        List<String> unlisted = requireNonNullElse(answer.unlisted(), List.of());
        return unlisted.isEmpty()
                ? ""
                : ", and " + UnlistedMachines.count(unlisted) + " more that the file does not list";
    }
}
