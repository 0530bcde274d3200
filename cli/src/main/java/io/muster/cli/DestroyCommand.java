package io.muster.cli;

import static java.util.stream.Collectors.toMap;

import io.muster.cli.client.Client;
import io.muster.cli.client.CommandException;
import io.muster.cli.client.Received;
import io.muster.cli.client.Selection;
import io.muster.cli.view.Words;
import io.muster.core.api.MachineStatus;
import io.muster.core.lifecycle.Phase;
import io.muster.core.text.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
        name = "destroy",
        description = {
            "Delete machines, and all that was made for them.",
            "It shows what will go and asks first. A destroy cannot be undone."
        },
        footerHeading = Muster.EXAMPLES,
        footer = {"  muster destroy web-3", "  muster destroy --fleet shop --yes --wait"})
final class DestroyCommand implements Callable<Integer> {
    private static final String NOTHING_DONE = "nothing was destroyed";

    @ParentCommand
    private Muster muster;

    @Parameters(paramLabel = "NAME", description = "The machines.")
    private List<String> names = new ArrayList<>();

    @Option(names = "--fleet", paramLabel = "F", description = "Every machine of this fleet, instead of names.")
    private @Nullable String fleet;

    @Option(
            names = {"-y", "--yes"},
            description = "Do not ask.")
    private boolean yes;

    @Mixin
    private WaitOptions waiting;

    @Mixin
    private Output output;

    @Override
    public Integer call() {
        if (names.isEmpty() == (fleet == null)) {
            throw new CommandException("give either names or --fleet; see `muster destroy --help`");
        }
        Client client = muster.connect();
        Answer answer = fleet == null ? destroyNamed(client) : destroyFleet(client, fleet);
        answer.print(output, "Destroying", "There is nothing more to destroy.");
        return waiting.isWanted()
                ? new Wait(client, muster.surroundings().time(), output)
                        .follow(answer, Goal.DESTROYED, waiting.timeout())
                : answer.finish(output);
    }

    private Answer destroyNamed(Client client) {
        // Read even with --yes, so that one mistyped name stops all of it.
        List<Received<MachineStatus>> machines = client.find(Selection.named(names));
        if (yes) {
            return Answer.toEach(names, name -> client.destroy(name, null));
        }
        confirm(Confirmation.living(machines));
        // The uid ties the answer to what was shown. A machine being destroyed may hide a successor, which must go too.
        Map<String, String> uids = Received.values(machines).stream()
                .filter(machine -> machine.phase() != Phase.DESTROYING)
                .collect(toMap(MachineStatus::name, MachineStatus::uid));
        return Answer.toEach(names, name -> client.destroy(name, uids.get(name)));
    }

    private Answer destroyFleet(Client client, String fleet) {
        if (!yes) {
            List<Received<MachineStatus>> machines = client.list(Selection.fleet(fleet));
            if (machines.isEmpty()) {
                throw new CommandException("There is no fleet named " + Texts.quoted(fleet) + ".");
            }
            List<MachineStatus> shown = Confirmation.living(machines);
            if (shown.isEmpty()) {
                return Answer.to(List::of);
            }
            confirm(shown);
            List<String> newcomers =
                    Confirmation.newcomers(shown, Confirmation.living(client.list(Selection.fleet(fleet))));
            if (!newcomers.isEmpty()) {
                throw new CommandException(NOTHING_DONE + ", because the fleet has gained "
                        + Words.names(newcomers.stream()) + " since it was shown");
            }
        }
        return Answer.to(() -> client.destroyFleet(fleet));
    }

    private void confirm(List<MachineStatus> machines) {
        if (!machines.isEmpty()) {
            Confirmation confirmation = new Confirmation(muster.surroundings(), output.errors());
            confirmation.show(machines);
            confirmation.require("Destroy " + Words.count(machines.size(), "machine") + "?", NOTHING_DONE);
        }
    }
}
