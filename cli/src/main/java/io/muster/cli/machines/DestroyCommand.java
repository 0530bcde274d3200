package io.muster.cli.machines;

import io.muster.cli.Muster;
import io.muster.cli.client.Client;
import io.muster.cli.client.CommandException;
import io.muster.cli.client.Receipts;
import io.muster.cli.client.Selection;
import io.muster.cli.view.Phrases;
import io.muster.cli.wait.Goal;
import io.muster.cli.wait.WriteResult;
import io.muster.core.api.MachineStatus;
import io.muster.core.api.PoolStatus;
import io.muster.core.api.Problem;
import io.muster.core.api.ProblemException;
import io.muster.core.api.Receipt;
import io.muster.core.spec.PoolNames;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "destroy",
        description = {
            "Delete machines or a pool, and all that was made for them but their kept volumes.",
            "It shows what will go and asks first. A destroy cannot be undone."
        },
        footerHeading = Muster.EXAMPLES,
        footer = {
            "  muster destroy web-3",
            "  muster destroy --fleet shop --yes --wait",
            "  muster destroy --pool web --wait",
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
        if (!selection.pools().isEmpty()) {
            String pool = selection
                    .wholePool()
                    .orElseThrow(
                            () -> new CommandException(
                                    "--pool destroys one whole pool, and goes with no other selector; see `muster destroy --help`"));
            return destroyWhole(
                    client,
                    selection,
                    () -> client.pools().previewDestroy(pool),
                    () -> client.pools().destroy(pool));
        }
        return selection
                .wholeFleet()
                .map(fleet -> destroyWhole(
                        client, selection, () -> client.previewDestroyFleet(fleet), () -> client.destroyFleet(fleet)))
                .orElseGet(() -> destroyEach(client, selection));
    }

    @Override
    Goal goal() {
        return Goal.DESTROYED;
    }

    private WriteResult destroyEach(Client client, Selection selection) {
        // The pools of whole fleets go too, or they would make their members again.
        List<String> pools = selection.isWholeFleets()
                ? client.pools().living(selection.fleets()).stream()
                        .map(PoolStatus::name)
                        .toList()
                : List.of();
        // Read even with --yes, so that one mistyped name stops all of it.
        List<MachineStatus> all =
                pools.isEmpty() ? Targets.read(client, selection) : Confirmation.living(client.list(selection));
        Predicate<MachineStatus> goesWithPool = machine -> machine.pool() != null && pools.contains(machine.pool());
        List<Problem> refusals = all.stream()
                .filter(machine -> !yes && isProtected(machine) && !goesWithPool.test(machine))
                .map(machine -> ProblemException.isProtected(machine.name()).problem())
                .toList();
        if (!refusals.isEmpty() && !selection.isFiltered()) {
            return new WriteResult(false, List.of(), refusals);
        }
        List<MachineStatus> allowed =
                all.stream().filter(machine -> yes || !isProtected(machine)).toList();
        List<MachineStatus> single =
                allowed.stream().filter(goesWithPool.negate()).toList();
        warnOfMembers(single);
        if (!yes) {
            List<MachineStatus> living = allowed.stream()
                    .filter(machine -> !machine.phase().isOver())
                    .toList();
            confirm(client, pools, living.stream().map(MachineStatus::name).toList(), living);
        }
        return WriteResult.toEachName(pools, client.pools()::destroy)
                .and(Targets.toEnd(selection, single, !yes).write(client::destroy))
                .and(refusals);
    }

    private static boolean isProtected(MachineStatus machine) {
        return machine.protect() && !machine.phase().isEnding();
    }

    private void warnOfMembers(List<MachineStatus> machines) {
        String members = Phrases.names(machines.stream()
                .filter(machine -> machine.pool() != null && !machine.phase().isEnding())
                .map(MachineStatus::name));
        if (!members.isEmpty()) {
            output.errors()
                    .warning(
                            members
                                    + ": a pool makes its members again. `muster scale` lowers its count, and `muster destroy --pool` ends it.");
        }
    }

    /** For one fleet or one pool, which the server destroys in one request. */
    private WriteResult destroyWhole(
            Client client, Selection selection, Supplier<Receipts> preview, Supplier<Receipts> destroy) {
        return WriteResult.to(() -> yes || confirmWhole(client, selection, preview) ? destroy.get() : Receipts.NONE);
    }

    /** Status may lag behind the wishes, so the server is asked what a destroy would take. False if that is nothing. */
    private boolean confirmWhole(Client client, Selection selection, Supplier<Receipts> preview) {
        Receipts shown = preview.get();
        Map<String, String> going = uidsOfGoing(shown.machines());
        Set<String> pools = uidsOfGoing(shown.pools()).keySet();
        List<MachineStatus> known = Confirmation.living(client.list(selection));
        if (going.isEmpty() && pools.isEmpty()) {
            // Those that are on their way already can still be waited for.
            return !known.isEmpty();
        }
        confirm(
                client,
                List.copyOf(pools),
                List.copyOf(going.keySet()),
                known.stream()
                        .filter(machine -> going.containsKey(machine.name()))
                        .toList());
        Receipts present = preview.get();
        // A pool that heals or rolls gains members all the time, and the answer was about all of it.
        String gained = Phrases.names(Stream.concat(
                newcomers(shown.pools(), present.pools()).map(name -> "pool " + name),
                newcomers(shown.machines(), present.machines())
                        .filter(name ->
                                PoolNames.poolFor(name).filter(pools::contains).isEmpty())));
        if (!gained.isEmpty()) {
            throw new CommandException(
                    NOTHING_DONE + ", because the fleet has gained " + gained + " since it was shown");
        }
        return true;
    }

    private static Stream<String> newcomers(List<Receipt> shown, List<Receipt> present) {
        Map<String, String> newcomers = uidsOfGoing(present);
        newcomers.entrySet().removeAll(uidsOfGoing(shown).entrySet());
        return newcomers.keySet().stream();
    }

    private static Map<String, String> uidsOfGoing(List<Receipt> receipts) {
        Map<String, String> uids = new TreeMap<>();
        receipts.stream().filter(Receipt::changed).forEachOrdered(receipt -> uids.put(receipt.name(), receipt.uid()));
        return uids;
    }

    private void confirm(Client client, List<String> pools, List<String> going, List<MachineStatus> known) {
        if (pools.isEmpty() && going.isEmpty()) {
            return;
        }
        Confirmation confirmation = new Confirmation(muster.environment(), output.errors());
        if (!going.isEmpty()) {
            confirmation.show(going, known);
            MachineVolumes.read(client, going, known).printIfDestroyed(output.errors());
        }
        String ofPools =
                pools.isEmpty() ? "" : Phrases.count(pools.size(), "pool") + " (" + Phrases.names(pools.stream()) + ")";
        String ofMachines = going.isEmpty() ? "" : Phrases.count(going.size(), "machine");
        confirmation.require("Destroy " + Phrases.joined(" and ", ofPools, ofMachines) + "?", NOTHING_DONE);
    }
}
