package io.muster.cli.machines;

import io.muster.cli.client.Client;
import io.muster.cli.client.CommandException;
import io.muster.cli.client.Selection;
import io.muster.cli.view.Phrases;
import io.muster.cli.view.PlanReport;
import io.muster.cli.view.VolumeOutlook;
import io.muster.core.api.MachineStatus;
import io.muster.core.api.Plan;
import io.muster.core.api.PoolPlan;
import io.muster.core.api.Problem;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** What comes before an apply that destroys machines or pools, by a replace or a prune: a look at the plan, and a question. */
record ApplyCheck(Client client, FleetFile file, Confirmation confirmation, boolean yes, boolean force) {
    private static final String NOTHING_DONE = "nothing was applied";

    /** Returns only if the apply may go on. */
    void check(byte[] fleet) {
        boolean checksReplace = !file.replace().isEmpty() && !(yes && force);
        if (!checksReplace && (yes || !file.prunes())) {
            return;
        }
        Plan plan = plan(fleet);
        List<Plan.Entry> replaced = plan.machines().stream()
                .filter(machine -> machine.successor() != null)
                .toList();
        // The old machines go first, so this is the last moment to learn that the new ones would not come up.
        List<String> doomed = replaced.stream()
                .filter(machine -> machine.successor() == Plan.Action.FAIL)
                .map(Plan.Entry::name)
                .toList();
        boolean refuses = !doomed.isEmpty() && !force;
        if (refuses || yes) {
            new PlanReport(plan).printReasons(confirmation.out(), replaced);
        } else if (!replaced.isEmpty() || !allPruned(plan).isEmpty()) {
            confirm(fleet, plan, replaced);
        }
        if (refuses) {
            throw Problem.Kind.CONFLICT.exception("Nothing was applied, because " + Phrases.names(doomed.stream())
                    + " would be destroyed and could not be built anew. Mend the file, or use --force.");
        }
    }

    /** It is refused as the apply would be. */
    private Plan plan(byte[] fleet) {
        Plan plan = client.plan(fleet, file.replace(), file.prunes()).value();
        new PlanReport(plan).refusals(plan.machines()).stream().findFirst().ifPresent(refusal -> {
            throw Problem.Kind.CONFLICT.exception(refusal);
        });
        return plan;
    }

    /** The plan says which machines go. Status may lag behind it, and only adds what is known of them. */
    private void confirm(byte[] fleet, Plan plan, List<Plan.Entry> replaced) {
        List<String> pruned = pruned(plan);
        List<String> names = Stream.concat(replaced.stream().map(Plan.Entry::name), pruned.stream())
                .toList();
        List<MachineStatus> going = living(names);
        confirmation.show(names, going);
        new PlanReport(plan).printPrunedPools(confirmation.out());
        VolumeOutlook.of(plan).print(confirmation.out());
        if (!replaced.isEmpty()) {
            new PlanReport(plan).printReasons(confirmation.out(), replaced);
        }
        if (file.usesStandardInput()) {
            throw new CommandException(
                    NOTHING_DONE + ", because the file took standard input and left none for an answer; use --yes");
        }
        confirmation.require(question(replaced.size(), plan), NOTHING_DONE);
        List<String> newcomers = Confirmation.newcomers(going, living(names));
        if (!newcomers.isEmpty()) {
            throw new CommandException(NOTHING_DONE + ", because " + Phrases.names(newcomers.stream())
                    + " has become another machine since it was shown");
        }
        if (file.prunes()) {
            requireNoMoreToPrune(fleet, allPruned(plan));
        }
    }

    private List<MachineStatus> living(List<String> names) {
        // With no name, the selection would be of all machines.
        return names.isEmpty() ? List.of() : Confirmation.living(client.list(Selection.named(names)));
    }

    private void requireNoMoreToPrune(byte[] fleet, List<String> shown) {
        Set<String> gained = new TreeSet<>(allPruned(plan(fleet)));
        shown.forEach(gained::remove);
        if (!gained.isEmpty()) {
            throw new CommandException(NOTHING_DONE + ", because the fleet has gained " + Phrases.names(gained.stream())
                    + " since it was shown");
        }
    }

    private static String question(int replaced, Plan plan) {
        String replace = Phrases.count(replaced, "machine") + ", and build anew";
        List<String> all = allPruned(plan);
        if (all.isEmpty()) {
            return "Destroy " + replace + "?";
        }
        int machines = pruned(plan).size();
        int pools = all.size() - machines;
        String unlisted = Phrases.joined(
                " and ",
                pools == 0 ? "" : Phrases.count(pools, "pool"),
                machines == 0 ? "" : Phrases.count(machines, "machine"));
        return "Destroy " + unlisted + " that the file does not list"
                + (replaced == 0 ? "?" : " (" + Phrases.names(all.stream()) + ")? And destroy " + replace + "?");
    }

    /** The names of machines, and such as "pool web". */
    private static List<String> allPruned(Plan plan) {
        return Stream.concat(
                        pruned(plan).stream(),
                        new PlanReport(plan)
                                .poolNames(PoolPlan.Action.DESTROY).stream().map(name -> "pool " + name))
                .toList();
    }

    private static List<String> pruned(Plan plan) {
        return plan.unlisted().stream()
                .filter(Plan.Unlisted::pruned)
                .map(Plan.Unlisted::name)
                .toList();
    }
}
