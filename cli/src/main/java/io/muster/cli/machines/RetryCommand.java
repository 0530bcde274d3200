package io.muster.cli.machines;

import io.muster.cli.Muster;
import io.muster.cli.client.Client;
import io.muster.cli.client.CommandException;
import io.muster.cli.client.Selection;
import io.muster.cli.wait.Goal;
import io.muster.cli.wait.WriteResult;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "retry",
        description = {
            "Make machines try again now.",
            "It resets their retry budget, whatever they wait for or have failed on."
        },
        footerHeading = Muster.EXAMPLES,
        footer = {"  muster retry web-2 web-3", "  muster retry --fleet shop --wait"})
public final class RetryCommand extends MachineCommand {
    @Option(
            names = "--adopt",
            paramLabel = "ID",
            description = "Take this stray of the machine's name, in place of making an instance.")
    private @Nullable String adopt;

    RetryCommand() {
        super("Retrying", "No machine was retried.");
    }

    @Override
    WriteResult write(Client client, Selection selection) {
        String id = adopt;
        if (id == null) {
            return Targets.of(client, selection).write(client::retry);
        }
        if (selection.isFiltered() || selection.names().size() != 1) {
            throw new CommandException("--adopt takes the name of one machine");
        }
        return Targets.of(client, selection).write((name, uid) -> client.adopt(name, uid, id));
    }

    @Override
    Goal goal() {
        return Goal.RETRIED;
    }
}
