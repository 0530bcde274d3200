package io.muster.cli.machines;

import io.muster.cli.Muster;
import io.muster.cli.client.Client;
import io.muster.cli.client.Selection;
import io.muster.cli.wait.Goal;
import io.muster.cli.wait.WriteResult;
import picocli.CommandLine.Command;

@Command(
        name = "retry",
        description = {
            "Make machines try again now.",
            "It resets their retry budget, whatever they wait for or have failed on."
        },
        footerHeading = Muster.EXAMPLES,
        footer = {"  muster retry web-2 web-3", "  muster retry --fleet shop --wait"})
public final class RetryCommand extends MachineCommand {
    RetryCommand() {
        super("Retrying", "No machine was retried.");
    }

    @Override
    WriteResult write(Client client, Selection selection) {
        return Targets.of(client, selection).write(client::retry);
    }

    @Override
    Goal goal() {
        return Goal.RETRIED;
    }
}
