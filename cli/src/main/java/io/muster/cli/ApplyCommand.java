package io.muster.cli;

import io.muster.cli.client.Client;
import io.muster.cli.client.CommandException;
import io.muster.cli.view.Words;
import io.muster.core.api.Problem;
import io.muster.core.text.Documents;
import io.muster.core.text.Mistake;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
        name = "apply",
        description = {
            "Ask for the machines of a fleet file.",
            "All of it is accepted, or none. A machine that the file does not list is left alone."
        },
        footerHeading = Muster.EXAMPLES,
        footer = {"  muster apply shop.yaml --wait", "  make-fleet | muster apply - --wait --timeout 30m --json"},
        exitCodeListHeading = "%nExit status:%n",
        exitCodeList = {
            "0:accepted, and with --wait, all provisioned or skipped",
            "1:bad input, or no server",
            "2:some failed, or time ran out"
        })
final class ApplyCommand implements Callable<Integer> {
    private static final String STANDARD_INPUT = "-";

    @ParentCommand
    private Muster muster;

    @Parameters(paramLabel = "FILE", description = "YAML or JSON; - for standard input.")
    private String file = STANDARD_INPUT;

    @Mixin
    private WaitOptions waiting;

    @Option(names = "--strict", description = "Wait, and count a skipped machine as a failure.")
    private boolean strict;

    @Mixin
    private Output output;

    @Override
    public Integer call() {
        byte[] fleet = read();
        Client client = muster.surroundings().connect();
        Answer answer = Answer.to(() -> client.apply(fleet));
        if (!answer.accepted()) {
            answer.problems().forEach(this::printRefusal);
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

    private byte[] read() {
        try (InputStream in =
                file.equals(STANDARD_INPUT) ? muster.surroundings().input() : new FileInputStream(file)) {
            byte[] bytes = in.readNBytes(Documents.MAX_BYTES + 1);
            if (bytes.length > Documents.MAX_BYTES) {
                throw new CommandException(
                        fileName() + " is larger than " + Documents.MAX_BYTES / 1024 / 1024 + " MiB; split it");
            }
            return bytes;
        } catch (IOException e) {
            throw new CommandException("cannot read " + e.getMessage());
        }
    }

    private void printRefusal(Problem problem) {
        List<Mistake> mistakes = problem.errors();
        if (mistakes == null || mistakes.isEmpty()) {
            output.errors().complaint(problem.detail());
            return;
        }
        mistakes.forEach(mistake -> output.errors().line(fileName() + ":" + mistake.line() + ": " + mistake.message()));
    }

    private String fileName() {
        return file.equals(STANDARD_INPUT) ? "<stdin>" : file;
    }
}
