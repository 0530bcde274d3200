package io.muster.cli.volumes;

import io.muster.cli.Muster;
import io.muster.cli.Output;
import io.muster.cli.client.Selection;
import io.muster.cli.client.ServerReply;
import io.muster.cli.view.VolumesReport;
import io.muster.core.api.VolumeStatus;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

@Command(
        name = "volumes",
        description = {
            "List the kept volumes, or destroy some.",
            "They outlive their machines, and are billed until they are destroyed."
        },
        subcommands = DestroyVolumesCommand.class,
        footerHeading = Muster.EXAMPLES,
        footer = {"  muster volumes --fleet shop", "  muster volumes destroy db/data"})
public final class VolumesCommand implements Callable<Integer> {
    @ParentCommand
    Muster muster;

    @Option(names = "--machine", paramLabel = "NAME", description = "Only the volumes of this machine.")
    private List<String> machines = new ArrayList<>();

    @Option(names = "--fleet", paramLabel = "F", description = "Only the volumes of this fleet.")
    private List<String> fleets = new ArrayList<>();

    @Option(names = "--account", paramLabel = "A", description = "Only the volumes in this account.")
    private List<String> accounts = new ArrayList<>();

    @Mixin
    private Output output;

    record Json(List<ServerReply<VolumeStatus>> volumes) {}

    @Override
    public Integer call() {
        List<ServerReply<VolumeStatus>> volumes = muster.connect().volumes(Selection.of(machines, fleets), accounts);
        if (output.isJson()) {
            output.standard().json(new Json(volumes));
        } else if (volumes.isEmpty()) {
            output.standard().line(isFiltered() ? "No kept volumes match." : "No kept volumes.");
        } else {
            new VolumesReport(ServerReply.values(volumes)).print(output.standard());
        }
        return Muster.OK;
    }

    boolean hasOptions() {
        return isFiltered() || output.isJson();
    }

    private boolean isFiltered() {
        return !machines.isEmpty() || !fleets.isEmpty() || !accounts.isEmpty();
    }
}
