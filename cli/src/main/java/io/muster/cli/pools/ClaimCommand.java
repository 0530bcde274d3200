package io.muster.cli.pools;

import com.fasterxml.jackson.annotation.JsonValue;
import io.muster.cli.Muster;
import io.muster.cli.Output;
import io.muster.cli.client.CommandException;
import io.muster.cli.client.PendingClaim;
import io.muster.cli.client.PoolClient;
import io.muster.cli.client.Selection;
import io.muster.cli.client.ServerReply;
import io.muster.cli.client.Sleeper;
import io.muster.cli.view.Progress;
import io.muster.cli.view.StatusReport;
import io.muster.cli.wait.Poller;
import io.muster.cli.wait.WaitOptions;
import io.muster.core.api.MachineStatus;
import io.muster.core.api.PoolStatus;
import io.muster.core.api.Problem;
import io.muster.core.api.ProblemException;
import io.muster.core.text.Durations;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
        name = "claim",
        description = {
            "Take an available member out of a pool, for you alone.",
            "It is then an ordinary machine, and the pool makes another. With --wait, it asks until one is available."
        },
        footerHeading = Muster.EXAMPLES,
        footer = {"  muster claim runners --ttl 2h -l job=1234", "  muster claim runners --wait --timeout 5m --json"},
        exitCodeListHeading = Muster.EXIT_STATUS,
        exitCodeList = {
            "0:a machine was claimed",
            "1:bad input, a refusal, or no server",
            "2:no member is available, or none was in time"
        })
public final class ClaimCommand implements Callable<Integer> {
    @ParentCommand
    private Muster muster;

    @Parameters(paramLabel = "POOL", description = "The pool.")
    private String pool = "";

    @Option(
            names = "--ttl",
            paramLabel = "T",
            converter = WaitOptions.DurationConverter.class,
            description = "Destroy the machine after this long, such as 90m or 2d.")
    private @Nullable Duration ttl;

    @Option(
            names = {"-l", "--label"},
            paramLabel = "K=V",
            description = "Give the machine this label. Repeat it for several.")
    private Map<String, String> labels = new LinkedHashMap<>();

    @Mixin
    private WaitOptions waiting;

    @Mixin
    private Output output;

    private @Nullable ServerReply<MachineStatus> claimed;

    record Json(@JsonValue ServerReply<MachineStatus> machine) {}

    @Override
    public Integer call() {
        if (ttl != null && ttl.isZero()) {
            throw new CommandException("--ttl must be above zero");
        }
        PoolClient client = muster.connect().pools();
        PendingClaim claim = client.claim(pool, ttl, labels);
        if (waiting.isWanted()) {
            keepAsking(client, claim);
        } else {
            ask(claim).ifPresent(output.errors()::complaint);
        }
        if (claimed == null) {
            return Muster.FAILED;
        }
        if (output.isJson()) {
            output.standard().json(new Json(claimed));
        } else {
            output.standard().line("Claimed " + claimed.value().name() + " from pool " + pool + ".");
            new StatusReport(
                            List.of(claimed.value()),
                            muster.environment().time().now())
                    .printTable(output.standard());
        }
        return Muster.OK;
    }

    /** Says why no member is available, or is empty if one was claimed. */
    private Optional<String> ask(PendingClaim claim) {
        try {
            claimed = claim.send();
            return Optional.empty();
        } catch (ProblemException refusal) {
            if (!Problem.Kind.NONE_AVAILABLE.is(refusal.problem())) {
                throw refusal;
            }
            return Optional.of(refusal.problem().detail());
        }
    }

    private void keepAsking(PoolClient client, PendingClaim claim) {
        Sleeper time = muster.environment().time();
        Progress progress = Progress.of(output.screen(), output.words(), time);
        Poller poller = new Poller(time, why -> {
            if (!claim.hasConnected()) {
                throw new CommandException(why);
            }
            progress.outage(why);
        });
        boolean inTime = poller.until(
                () -> {
                    if (ask(claim).isEmpty()) {
                        return true;
                    }
                    List<PoolStatus> status = ServerReply.values(client.glance(Selection.named(List.of(pool))));
                    progress.show("Waiting for an available member of pool " + pool + ".", status, List.of());
                    return false;
                },
                waiting.timeout());
        progress.end();
        if (!inTime) {
            output.errors()
                    .complaint("timed out after " + Durations.format(waiting.timeout())
                            + (claim.isInDoubt()
                                    ? ", and the server did not answer. A machine may have been claimed, so look at `muster status` before you claim again"
                                    : ", and nothing was claimed. `muster pools " + pool
                                            + "` says what the pool waits for"));
        }
    }
}
