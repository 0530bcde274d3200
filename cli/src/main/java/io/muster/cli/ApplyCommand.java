package io.muster.cli;

import io.muster.cli.client.Client;
import io.muster.cli.client.CommandException;
import io.muster.cli.client.Selection;
import io.muster.cli.view.PlanReport;
import io.muster.cli.view.Words;
import io.muster.core.api.MachineStatus;
import io.muster.core.api.Plan;
import io.muster.core.api.Problem;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

@Command(
        name = "apply",
        description = {
            "Ask for the machines of a fleet file.",
            "All of it is accepted, or none. A machine that the file does not list is left alone."
        },
        footerHeading = Muster.EXAMPLES,
        footer = {
            "  muster apply shop.yaml --wait",
            "  muster apply shop.yaml --replace web-2 web-3 --wait",
            "  make-fleet | muster apply - --wait --timeout 30m --json"
        },
        exitCodeListHeading = Muster.EXIT_STATUS,
        exitCodeList = {
            "0:accepted, and with --wait, all provisioned or skipped",
            "1:bad input, a replace that was not confirmed, or no server",
            "2:some failed, or time ran out"
        })
final class ApplyCommand implements Callable<Integer> {
    private static final String NOTHING_DONE = "nothing was applied";

    @ParentCommand
    private Muster muster;

    @Mixin
    private FleetFile file;

    @Option(
            names = {"-y", "--yes"},
            description = "Do not ask before a replace.")
    private boolean yes;

    @Mixin
    private WaitOptions waiting;

    @Option(names = "--strict", description = "Wait, and count a skipped machine as a failure.")
    private boolean strict;

    @Mixin
    private Output output;

    @Override
    public Integer call() {
        byte[] fleet = file.read(muster.surroundings().input());
        Client client = muster.connect();
        Answer answer = Answer.to(() -> {
            if (!yes && !file.replace().isEmpty()) {
                confirmReplace(client, fleet);
            }
            return client.apply(fleet, file.replace());
        });
        if (!answer.accepted()) {
            answer.problems().forEach(problem -> file.printRefusal(problem, output.errors()));
            return answer.finish(output);
        }
        int changed = answer.changedNames().size();
        output.words()
                .line("Accepted " + Words.count(answer.machines().size(), "machine") + ": " + changed
                        + " new or changed, " + (answer.machines().size() - changed) + " unchanged.");
        answer.printNotes(output.words());
        if (!waiting.isWanted() && !strict) {
            return answer.finish(output);
        }
        return new Wait(client, muster.surroundings().time(), output)
                .follow(answer, strict ? Goal.PROVISIONED : Goal.PROVISIONED_OR_SKIPPED, waiting.timeout());
    }

    /** The old machines go first, so this is the last moment to learn that the new ones would not come up. */
    private void confirmReplace(Client client, byte[] fleet) {
        Plan plan = client.plan(fleet, file.replace()).value();
        plan.machines().stream()
                .flatMap(machine -> Stream.ofNullable(machine.refusal()))
                .findFirst()
                .ifPresent(refusal -> {
                    throw Problem.Kind.CONFLICT.exception(refusal);
                });
        Selection named = Selection.named(file.replace());
        List<MachineStatus> going = Confirmation.living(client.list(named));
        if (going.isEmpty()) {
            return;
        }
        Confirmation confirmation = new Confirmation(muster.surroundings(), output.errors());
        confirmation.show(going);
        new PlanReport(plan)
                .printReasons(
                        output.errors(),
                        plan.machines().stream()
                                .filter(machine -> machine.successor() != null)
                                .toList());
        if (file.usesStandardInput()) {
            throw new CommandException(
                    NOTHING_DONE + ", because the file took standard input and left none for an answer; use --yes");
        }
        confirmation.require("Destroy " + Words.count(going.size(), "machine") + ", and build anew?", NOTHING_DONE);
        List<String> newcomers = Confirmation.newcomers(going, Confirmation.living(client.list(named)));
        if (!newcomers.isEmpty()) {
            throw new CommandException(NOTHING_DONE + ", because " + Words.names(newcomers.stream())
                    + " has become another machine since it was shown");
        }
    }
}
