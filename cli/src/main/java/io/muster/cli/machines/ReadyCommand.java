package io.muster.cli.machines;

import io.muster.cli.Muster;
import io.muster.cli.client.Client;
import io.muster.cli.client.Selection;
import io.muster.cli.wait.Goal;
import io.muster.cli.wait.WriteResult;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "ready",
        description = {
            "Say that machines are ready, or that they are not.",
            "It is for those with `ready` in their spec. A port that is checked must still answer."
        },
        footerHeading = Muster.EXAMPLES,
        footer = {"  muster ready db", "  muster ready web-2 --no"})
public final class ReadyCommand extends MachineCommand {
    @Option(names = "--no", description = "Say that they are not ready, whatever their checks find.")
    private boolean notReady;

    ReadyCommand() {
        super("Marking", "No machine's mark was changed.");
    }

    @Override
    WriteResult write(Client client, Selection selection) {
        return Targets.of(client, selection).write((name, uid) -> client.setReady(name, uid, !notReady));
    }

    @Override
    Goal goal() {
        return notReady ? Goal.RECORDED : Goal.RUNNING;
    }
}
