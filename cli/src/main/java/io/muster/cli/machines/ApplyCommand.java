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
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

@Command(
        name = "apply",
        description = {
            "Ask for the machines of a fleet file.",
            "All of it is accepted, or none. A machine that the file does not list is left alone, unless you prune."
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
            "0:accepted, and with --wait, all provisioned and ready, stopped or skipped",
            "1:bad input, a replace or prune that was not confirmed, a replace that would fail, or no server",
            "2:some failed, or time ran out"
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
                    "Wait, and count a machine as a failure if it is skipped, stopped, not running or not updated.")
    private boolean strict;

    @Mixin
    private Output output;

    @Override
    public Integer call() {
        if (force && file.replace().isEmpty()) {
            throw new CommandException("--force goes with --replace; see `muster apply --help`");
        }
        byte[] fleet = file.read(muster.surroundings().input(), muster::connect, output.errors())
                .orElse(null);
        if (fleet == null) {
            return new WriteResult(
                            false, List.of(), List.of(Problem.Kind.BAD_REQUEST.problem("The files have mistakes.")))
                    .finish(output);
        }
        Client client = muster.connect();
        WriteResult answer = WriteResult.to(() -> {
            new ApplyCheck(client, file, new Confirmation(muster.surroundings(), output.errors()), yes, force)
                    .check(fleet);
            return client.apply(fleet, file.replace(), file.prunes());
        });
        if (!answer.accepted()) {
            answer.problems().forEach(problem -> file.printRefusal(problem, output.errors()));
            return answer.finish(output);
        }
        printAccepted(answer);
        List<String> unlisted = file.prunes()
                ? List.of()
                : UnlistedMachines.after(client, file.fleets(), answer.machines())
                        .orElse(null);
        if (unlisted != null) {
            UnlistedMachines.print(unlisted, output.words());
        }
        WriteResult whole = new WriteResult(true, answer.machines(), List.of(), unlisted);
        if (!waiting.isWanted() && !strict) {
            return whole.finish(output);
        }
        return new Wait(client, muster.surroundings().time(), output)
                .follow(whole, strict ? Goal.RUNNING_AND_UPDATED : Goal.APPLIED, waiting.timeout());
    }

    private void printAccepted(WriteResult answer) {
        List<String> pruned = answer.machines().stream()
                .filter(receipt -> receipt.action() == Receipt.Action.DESTROY)
                .map(Receipt::name)
                .toList();
        int listed = answer.machines().size() - pruned.size();
        int changed = answer.changedNames().size() - pruned.size();
        Printer out = output.words();
        out.line("Accepted " + Phrases.count(listed, "machine") + ": " + changed + " new or changed, "
                + (listed - changed) + " unchanged.");
        if (!pruned.isEmpty()) {
            out.line("Pruning " + Phrases.count(pruned.size(), "machine") + ": " + Phrases.names(pruned.stream()));
        }
        answer.printNotes(out);
    }
}
