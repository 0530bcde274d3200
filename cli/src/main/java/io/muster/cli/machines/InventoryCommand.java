package io.muster.cli.machines;

import io.muster.cli.Muster;
import io.muster.cli.Output;
import io.muster.cli.client.CommandException;
import io.muster.cli.client.ServerReply;
import io.muster.cli.view.Inventory;
import io.muster.core.api.MachineStatus;
import io.muster.core.lifecycle.Phase;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

@Command(
        name = "inventory",
        description = {
            "Print the provisioned machines as Ansible's inventory JSON.",
            "Groups are fleet_F, pool_P, account_A, cloud_C, zone_Z and label_K_V."
        },
        footerHeading = Muster.EXAMPLES,
        footer = {
            "  muster inventory --static > hosts.json; ansible -i hosts.json all -m ping",
            "  exec muster inventory --fleet shop \"$@\"    # the body of an inventory script"
        })
public final class InventoryCommand implements Callable<Integer> {
    @ParentCommand
    private Muster muster;

    @Mixin
    private Filters filters;

    @Option(
            names = "--private",
            description = "Reach machines at their private address, even if they have a public one.")
    private boolean preferPrivate;

    @Option(names = "--static", description = "Print it in the form that Ansible reads from a file.")
    private boolean forFile;

    @Option(names = "--list", description = "Print it in the form that Ansible reads from a script (the default).")
    private boolean forScript;

    @Option(names = "--host", paramLabel = "NAME", description = "Print only this machine's variables.")
    private @Nullable String host;

    @Mixin
    private Output output;

    @Override
    public Integer call() {
        if (Stream.of(forFile, forScript, host != null).filter(given -> given).count() > 1) {
            throw new CommandException("give only one of --static, --list and --host; see `muster inventory --help`");
        }
        List<MachineStatus> provisioned =
                ServerReply.values(muster.connect().find(filters.among(host == null ? List.of() : List.of(host))))
                        .stream()
                        .filter(machine -> machine.phase() == Phase.PROVISIONED)
                        .toList();
        Inventory inventory = new Inventory(provisioned, preferPrivate);
        output.standard()
                .json(host != null ? inventory.of(host) : forFile ? inventory.forFile() : inventory.forScript());
        return Muster.OK;
    }
}
