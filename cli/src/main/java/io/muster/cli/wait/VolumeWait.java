package io.muster.cli.wait;

import io.muster.cli.Output;
import io.muster.cli.client.Client;
import io.muster.cli.client.Selection;
import io.muster.cli.client.ServerReply;
import io.muster.cli.client.Sleeper;
import io.muster.cli.view.Phrases;
import io.muster.cli.view.Printer;
import io.muster.cli.view.Progress;
import io.muster.cli.view.VolumesReport;
import io.muster.core.api.Problem;
import io.muster.core.api.VolumeStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** Follows kept volumes until they are deleted, and sums up. */
public record VolumeWait(Client client, Sleeper time, Output output) {
    /** {@code volumes} are those that are still there. */
    record Json(boolean accepted, boolean timedOut, List<VolumeStatus> volumes, List<Problem> problems) {}

    /** Returns the command's exit status. */
    public int follow(WriteResult answer, List<VolumeStatus> going, Duration timeout) {
        Instant start = time.now();
        Printer out = output.words();
        Progress progress = Progress.of(output.screen(), out, time);
        List<VolumeStatus> left = new ArrayList<>(going);
        boolean gone = new Poller(time, progress::outage).until(() -> look(left, progress), timeout);
        progress.end();
        if (!gone) {
            new VolumesReport(left).print(out);
        }
        Wait.printEnd(
                out,
                gone,
                gone
                        ? "Done in " + Phrases.roughly(time.since(start)) + ": " + Phrases.count(going.size(), "volume")
                                + " destroyed."
                        : Wait.timedOut(timeout, tally(left), "volumes"));
        output.jsonIfAsked(new Json(answer.accepted(), !gone, left, answer.problems()));
        return answer.exitStatus(gone);
    }

    private boolean look(List<VolumeStatus> left, Progress progress) {
        Selection owners =
                Selection.named(left.stream().map(VolumeStatus::machine).toList());
        List<VolumeStatus> still = ServerReply.values(client.glance(owners)).stream()
                .flatMap(machine -> machine.volumes().stream())
                .filter(present -> left.stream().anyMatch(known -> isSame(known, present)))
                .toList();
        left.clear();
        left.addAll(still);
        if (!left.isEmpty()) {
            progress.show(tally(left), List.of());
        }
        return left.isEmpty();
    }

    /** The machine may get a new volume of the same name meanwhile, which has another id. */
    private static boolean isSame(VolumeStatus known, VolumeStatus present) {
        return known.machine().equals(present.machine())
                && known.name().equals(present.name())
                && (known.id() == null || known.id().equals(present.id()));
    }

    private static String tally(List<VolumeStatus> left) {
        return Phrases.count(left.size(), "volume") + " left";
    }
}
