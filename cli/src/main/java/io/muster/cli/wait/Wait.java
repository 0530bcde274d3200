package io.muster.cli.wait;

import static java.util.Objects.requireNonNullElse;

import io.muster.cli.Output;
import io.muster.cli.client.Client;
import io.muster.cli.client.Selection;
import io.muster.cli.client.ServerReply;
import io.muster.cli.client.Sleeper;
import io.muster.cli.machines.UnlistedMachines;
import io.muster.cli.view.Color;
import io.muster.cli.view.Phrases;
import io.muster.cli.view.Printer;
import io.muster.cli.view.Progress;
import io.muster.cli.view.Screen;
import io.muster.cli.view.StatusReport;
import io.muster.core.api.MachineStatus;
import io.muster.core.api.Problem;
import io.muster.core.text.Durations;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Follows the machines of a write until they are at rest, and sums up. */
public record Wait(Client client, Sleeper time, Output output) {

    /** A screen's last view stays as a table, up to this size. */
    private static final int MOST_LEFT_ON_SCREEN = 50;

    record Json(
            boolean accepted,
            boolean timedOut,
            List<ServerReply<MachineStatus>> machines,
            List<Problem> problems,
            @Nullable List<String> unlisted) {}

    /** Returns the command's exit status. */
    public int follow(WriteResult answer, Goal goal, Duration timeout) {
        if (answer.machines().isEmpty()) {
            return answer.finish(output);
        }
        Instant start = time.now();
        AwaitedMachines roll = new AwaitedMachines(goal, answer.machines());
        Printer out = output.words();
        Optional<Screen> screen = output.screen();
        Progress progress = Progress.of(screen, out, time);
        boolean atRest = new Poller(time, progress::outage).until(() -> look(roll, progress), timeout);
        progress.end();
        if (screen.isPresent()
                && !roll.concerned().isEmpty()
                && roll.concerned().size() <= MOST_LEFT_ON_SCREEN) {
            new StatusReport(roll.concerned(), time.now()).printTable(out);
        }

        new StatusReport(roll.concerned(), time.now()).printAttention(out);
        printEnd(
                out,
                roll.metGoal(),
                atRest
                        ? (roll.metGoal() ? "Done in " : "Not all went well, after ")
                                + Phrases.roughly(time.since(start)) + ": " + roll.tally() + leftOver(answer) + "."
                        : timedOut(timeout, roll.tally(), "status"));
        output.jsonIfAsked(new Json(answer.accepted(), !atRest, roll.statuses(), answer.problems(), answer.unlisted()));
        return answer.exitStatus(roll.metGoal());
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

    private boolean look(AwaitedMachines roll, Progress progress) {
        Selection selection = roll.selection();
        List<ServerReply<MachineStatus>> machines = client.glance(selection);
        roll.update(machines);
        List<String> elsewhere = selection.isFiltered() ? roll.absentFrom(machines) : List.of();
        if (!elsewhere.isEmpty()) {
            roll.update(client.glance(Selection.named(elsewhere)));
        }
        if (!roll.isAtRest()) {
            progress.show(roll.tally(), roll.concerned());
        }
        return roll.isAtRest();
    }

    private static String leftOver(WriteResult answer) {
        List<String> unlisted = requireNonNullElse(answer.unlisted(), List.of());
        return unlisted.isEmpty()
                ? ""
                : ", and " + UnlistedMachines.count(unlisted) + " more that the file does not list";
    }
}
