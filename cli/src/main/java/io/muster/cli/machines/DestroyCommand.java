package io.muster.cli.machines;

import io.muster.cli.Muster;
import io.muster.cli.client.Client;
import io.muster.cli.client.CommandException;
import io.muster.cli.client.Selection;
import io.muster.cli.view.Phrases;
import io.muster.cli.wait.Goal;
import io.muster.cli.wait.WriteResult;
import io.muster.core.api.MachineStatus;
import io.muster.core.api.Problem;
import io.muster.core.api.ProblemException;
import io.muster.core.api.Receipt;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "destroy",
        description = {
            "Delete machines, and all that was made for them but their kept volumes.",
            "It shows what will go and asks first. A destroy cannot be undone."
        },
        footerHeading = Muster.EXAMPLES,
        footer = {
            "  muster destroy web-3",
            "  muster destroy --fleet shop --yes --wait",
            "  muster destroy -l env=staging"
        })
public final class DestroyCommand extends MachineCommand {
    private static final String NOTHING_DONE = "nothing was destroyed";

    @Option(
            names = {"-y", "--yes"},
            description = "Do not ask.")
    private boolean yes;

    DestroyCommand() {
        super("Destroying", "There is nothing more to destroy.");
    }

    @Override
    WriteResult write(Client client, Selection selection) {
        return selection
                .wholeFleet()
                .map(fleet -> destroyFleet(client, fleet))
                .orElseGet(() -> destroyEach(client, selection));
    }

    @Override
    Goal goal() {
        return Goal.DESTROYED;
    }

    private WriteResult destroyEach(Client client, Selection selection) {
        // Read even with --yes, so that one mistyped name stops all of it.
        List<MachineStatus> machines = Targets.read(client, selection);
        if (yes) {
            return Targets.toEnd(selection, machines, false).write(client::destroy);
        }
        List<Problem> refusals = machines.stream()
                .filter(DestroyCommand::isProtected)
                .map(machine -> ProblemException.isProtected(machine.name()).problem())
                .toList();
        if (!refusals.isEmpty() && !selection.isFiltered()) {
            return new WriteResult(false, List.of(), refusals);
        }
        List<MachineStatus> allowed =
                machines.stream().filter(machine -> !isProtected(machine)).toList();
        List<MachineStatus> living =
                allowed.stream().filter(machine -> !machine.phase().isOver()).toList();
        confirm(client, living.stream().map(MachineStatus::name).toList(), living);
        return Targets.toEnd(selection, allowed, true).write(client::destroy).and(refusals);
    }

    private static boolean isProtected(MachineStatus machine) {
        return machine.protect() && !machine.phase().isEnding();
    }

    private WriteResult destroyFleet(Client client, String fleet) {
        return WriteResult.to(() -> yes || confirmFleet(client, fleet) ? client.destroyFleet(fleet) : List.of());
    }

    /** Status may lag behind the fleet, so the server is asked what a destroy would take. False if that is nothing. */
    private boolean confirmFleet(Client client, String fleet) {
        Map<String, String> going = uidsOfGoing(client, fleet);
        List<MachineStatus> known = Confirmation.living(client.list(Selection.fleet(fleet)));
        if (going.isEmpty()) {
            // Those that are on their way already can still be waited for.
            return !known.isEmpty();
        }
        confirm(
                client,
                List.copyOf(going.keySet()),
                known.stream()
                        .filter(machine -> going.containsKey(machine.name()))
                        .toList());
        Map<String, String> newcomers = uidsOfGoing(client, fleet);
        newcomers.entrySet().removeAll(going.entrySet());
        if (!newcomers.isEmpty()) {
            throw new CommandException(NOTHING_DONE + ", because the fleet has gained "
                    + Phrases.names(newcomers.keySet().stream()) + " since it was shown");
        }
        return true;
    }

    private static Map<String, String> uidsOfGoing(Client client, String fleet) {
        Map<String, String> uids = new TreeMap<>();
        client.previewDestroyFleet(fleet).stream()
                .filter(Receipt::changed)
                .forEachOrdered(receipt -> uids.put(receipt.name(), receipt.uid()));
        return uids;
    }

    private void confirm(Client client, List<String> going, List<MachineStatus> known) {
        if (!going.isEmpty()) {
            Confirmation confirmation = new Confirmation(muster.surroundings(), output.errors());
            confirmation.show(going, known);
            MachineVolumes.read(client, going, known).printIfDestroyed(output.errors());
            confirmation.require("Destroy " + Phrases.count(going.size(), "machine") + "?", NOTHING_DONE);
        }
    }
}
