package io.muster.cli.machines;

import io.muster.cli.client.CommandException;
import io.muster.cli.client.Selection;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The options that pick machines by fleet, pool and label. */
public final class Filters {
    @Spec(Spec.Target.MIXEE)
    private CommandSpec spec;

    @Option(names = "--fleet", paramLabel = "F", description = "Only the machines of this fleet.")
    private List<String> fleets = new ArrayList<>();

    @Option(
            names = "--pool",
            paramLabel = "P",
            description = "Only this pool's members, or for `get` and `destroy` the pool itself.")
    private List<String> pools = new ArrayList<>();

    @Option(
            names = {"-l", "--label"},
            paramLabel = "K=V",
            description = "Only machines with this label. Repeat it to ask for several.")
    private List<String> labels = new ArrayList<>();

    Selection among(List<String> names) {
        return new Selection(names, fleets, labels, pools);
    }

    /** For a command that takes either names or these options, and never means every machine. */
    public Selection or(List<String> names) {
        Selection selection = among(names);
        if (names.isEmpty() != selection.isFiltered()) {
            throw new CommandException(
                    "give either names, or --fleet, --pool or -l; see `" + spec.qualifiedName() + " --help`");
        }
        return selection;
    }
}
