package io.muster.cli.machines;

import io.muster.cli.Muster;
import io.muster.cli.Output;
import io.muster.cli.client.Client;
import io.muster.cli.client.CommandException;
import io.muster.cli.view.Phrases;
import io.muster.cli.view.Printer;
import io.muster.cli.wait.Goal;
import io.muster.cli.wait.Wait;
import io.muster.cli.wait.WaitOptions;
import io.muster.cli.wait.WriteResult;
import io.muster.core.api.Problem;
import io.muster.core.api.Receipt;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

@Command(
        name = "apply",
        description = {
            "Ask for the machines and pools of a fleet file.",
            "All of it is accepted, or none. What the file does not list is left alone, unless you prune."
        },
        footerHeading = Muster.EXAMPLES,
        footer = {
            "  muster apply shop.yaml --wait",
            "  muster apply fleets/ --var env=staging",
            "  muster apply shop.yaml --replace web-2 web-3 --wait",
            "  muster apply fleets/ --prune --wait",
            "  make-fleet | muster apply - --wait --timeout 30m --json"
        },
        exitCodeListHeading = Muster.EXIT_STATUS,
        exitCodeList = {
            "0:accepted, and with --wait, all provisioned and ready, stopped or skipped, and every pool steady",
            "1:bad input, a replace or prune that was not confirmed, a replace that would fail, or no server",
            "2:some failed, a pool is braked or paused, or time ran out"
        })
public final class ApplyCommand implements Callable<Integer> {
    @ParentCommand
    private Muster muster;

    @Mixin
    private FleetFile file;

    @Option(
            names = {"-y", "--yes"},
            description = "Do not ask before a replace or a prune.")
    private boolean yes;

    @Option(names = "--force", description = "Replace even if the plan says that a new machine would fail.")
    private boolean force;

    @Mixin
    private WaitOptions waiting;

    @Option(
            names = "--strict",
            description =
                    "Wait, and count a machine as a failure if it is skipped, stopped, not running or not updated, and a pool if a member is stopped or outdated.")
    private boolean strict;

    @Mixin
    private Output output;

    @Override
    public Integer call() {
        if (force && file.replace().isEmpty()) {
            throw new CommandException("--force goes with --replace; see `muster apply --help`");
        }
        byte[] fleet = file.read(muster.environment().input(), muster::connect, output.errors())
                .orElse(null);
        if (fleet == null) {
            return new WriteResult(
                            false, List.of(), List.of(Problem.Kind.BAD_REQUEST.problem("The files have mistakes.")))
                    .finish(output);
        }
        Client client = muster.connect();
        WriteResult answer = WriteResult.to(() -> {
            new ApplyCheck(client, file, new Confirmation(muster.environment(), output.errors()), yes, force)
                    .check(fleet);
            return client.apply(fleet, file.replace(), file.prunes());
        });
        if (!answer.accepted()) {
            answer.problems().forEach(problem -> file.printRefusal(problem, output.errors()));
            return answer.finish(output);
        }
        printAccepted(answer);
        WriteResult whole = file.prunes()
                ? answer.leaving(List.of(), List.of())
                : UnlistedMachines.after(client, file.fleets(), answer);
        UnlistedMachines.print(whole, output.words());
        if (!waiting.isWanted() && !strict) {
            return whole.finish(output);
        }
        return new Wait(client, muster.environment().time(), output)
                .follow(whole, strict ? Goal.RUNNING_AND_UPDATED : Goal.APPLIED, waiting.timeout());
    }

    private void printAccepted(WriteResult answer) {
        Printer out = output.words();
        Predicate<Receipt> isPruned = receipt -> receipt.action() == Receipt.Action.DESTROY;
        Predicate<Receipt> joins = receipt -> receipt.action() == Receipt.Action.JOIN;
        List<Receipt> machines = those(answer.machines(), isPruned.or(joins).negate());
        List<Receipt> pools = those(answer.pools(), isPruned.negate());
        if (!machines.isEmpty() || pools.isEmpty()) {
            out.line(accepted("machine", machines));
        }
        if (!pools.isEmpty()) {
            out.line(accepted("pool", pools));
        }
        WriteResult.printChanged(out, "Pools take in", "machine", those(answer.machines(), joins));
        WriteResult.printChanged(out, "Pruning", "pool", those(answer.pools(), isPruned));
        WriteResult.printChanged(out, "Pruning", "machine", those(answer.machines(), isPruned));
        answer.printNotes(out);
    }

    private static String accepted(String noun, List<Receipt> listed) {
        int changed = those(listed, Receipt::changed).size();
        return "Accepted " + Phrases.count(listed.size(), noun) + ": " + changed + " new or changed, "
                + (listed.size() - changed) + " unchanged.";
    }

    private static List<Receipt> those(List<Receipt> receipts, Predicate<Receipt> which) {
        return receipts.stream().filter(which).toList();
    }
}
