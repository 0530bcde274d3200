package io.muster.cli.machines;

import io.muster.cli.Muster;
import io.muster.cli.client.Client;
import io.muster.cli.client.Selection;
import io.muster.cli.view.Phrases;
import io.muster.cli.wait.Goal;
import io.muster.cli.wait.WriteResult;
import io.muster.core.api.MachineStatus;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "forget",
        description = {
            "Stop managing machines, and leave their instances as they are.",
            "It takes Muster's marks off, and frees the names. It asks first; `protect` does not stop it."
        },
        footerHeading = Muster.EXAMPLES,
        footer = {"  muster forget legacy --wait", "  muster forget --fleet imported --yes"})
public final class ForgetCommand extends MachineCommand {
    @Option(
            names = {"-y", "--yes"},
            description = "Do not ask.")
    private boolean yes;

    @Option(names = "--force", description = "Drop the record even if the cloud cannot confirm that the marks are off.")
    private boolean force;

    ForgetCommand() {
        super("Forgetting", "There is nothing more to forget.");
    }

    @Override
    WriteResult write(Client client, Selection selection) {
        // Read even with --yes, so that one mistyped name stops all of it.
        List<MachineStatus> machines = Targets.read(client, selection);
        List<MachineStatus> going =
                machines.stream().filter(machine -> !machine.phase().isOver()).toList();
        if (!yes && !going.isEmpty()) {
            confirm(client, going);
        }
        return Targets.toEnd(selection, machines, !yes).write((name, uid) -> client.forget(name, uid, force));
    }

    @Override
    Goal goal() {
        return Goal.FORGOTTEN;
    }

    private void confirm(Client client, List<MachineStatus> going) {
        List<String> names = going.stream().map(MachineStatus::name).toList();
        Confirmation confirmation = new Confirmation(muster.environment(), output.errors());
        confirmation.show(names, going);
        MachineVolumes.read(client, names, going).printIfForgotten(output.errors());
        confirmation.ask(
                "Forget " + Phrases.count(going.size(), "machine") + "? Nothing is deleted, and "
                        + (force ? "whatever is left in the cloud" : "what runs") + " is yours to look after.",
                "nothing was forgotten");
    }
}
