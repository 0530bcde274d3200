package io.muster.cli;

import static java.util.Objects.requireNonNullElse;

import io.muster.cli.client.Client;
import io.muster.cli.client.Received;
import io.muster.cli.client.Selection;
import io.muster.cli.client.Timekeeper;
import io.muster.cli.view.Printer;
import io.muster.cli.view.Progress;
import io.muster.cli.view.Screen;
import io.muster.cli.view.StatusReport;
import io.muster.cli.view.Tint;
import io.muster.cli.view.Words;
import io.muster.core.api.MachineStatus;
import io.muster.core.api.Problem;
import io.muster.core.text.Durations;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Follows the machines of a write until they are at rest, and sums up. */
record Wait(Client client, Timekeeper time, Output output) {

    /** A screen's last view stays as a table, up to this size. */
    private static final int MOST_LEFT_ON_SCREEN = 50;

    record Json(
            boolean accepted,
            boolean timedOut,
            List<Received<MachineStatus>> machines,
            List<Problem> problems,
            @Nullable List<String> unlisted) {}

    /** Returns the command's exit status. */
    int follow(Answer answer, Goal goal, Duration timeout) {
        if (answer.machines().isEmpty()) {
            return answer.finish(output);
        }
        Instant start = time.now();
        Roll roll = new Roll(goal, answer.machines());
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
        out.blank();
        out.line(
                roll.metGoal() ? Tint.GOOD : Tint.BAD,
                atRest
                        ? (roll.metGoal() ? "Done in " : "Not all went well, after ") + Words.roughly(time.since(start))
                                + ": " + roll.tally() + leftOver(answer) + "."
                        : "Timed out after " + Durations.format(timeout) + ": " + roll.tally()
                                + ". Nothing was cancelled: Muster carries on, and `muster status` shows how far it is.");
        output.jsonIfAsked(new Json(answer.accepted(), !atRest, roll.statuses(), answer.problems(), answer.unlisted()));
        if (!answer.accepted()) {
            return Muster.BAD_INPUT;
        }
        return roll.metGoal() ? Muster.OK : Muster.FAILED;
    }

    private boolean look(Roll roll, Progress progress) {
        Selection selection = roll.selection();
        List<Received<MachineStatus>> machines = client.glance(selection);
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

    private static String leftOver(Answer answer) {
        List<String> unlisted = requireNonNullElse(answer.unlisted(), List.of());
        return unlisted.isEmpty() ? "" : ", and " + Unlisted.count(unlisted) + " more that the file does not list";
    }
}
