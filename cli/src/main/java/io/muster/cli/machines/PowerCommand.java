package io.muster.cli.machines;

import io.muster.cli.Muster;
import io.muster.cli.client.Client;
import io.muster.cli.client.Selection;
import io.muster.cli.wait.Goal;
import io.muster.cli.wait.WriteResult;
import io.muster.core.spec.PowerAction;
import picocli.CommandLine.Command;

/** Stops, starts or reboots machines. */
public abstract class PowerCommand extends MachineCommand {
    private final PowerAction action;

    private PowerCommand(PowerAction action, String doing, String nothingDone) {
        super(doing, nothingDone);
        this.action = action;
    }

    @Override
    WriteResult write(Client client, Selection selection) {
        return Targets.of(client, selection).write((name, uid) -> client.power(name, uid, action));
    }

    @Override
    Goal goal() {
        return action == PowerAction.STOP ? Goal.STOPPED : Goal.RUNNING;
    }

    @Command(
            name = "stop",
            description = {
                "Turn machines off, and keep their instances and disks.",
                "Only `muster start` turns them on again."
            },
            footerHeading = Muster.EXAMPLES,
            footer = {"  muster stop web-3", "  muster stop -l env=staging --wait"})
    public static final class Stop extends PowerCommand {
        Stop() {
            super(PowerAction.STOP, "Stopping", "No machine was stopped.");
        }
    }

    @Command(
            name = "start",
            description = {
                "Turn stopped machines on.",
                "One that the cloud has no room for waits, and keeps its instance."
            },
            footerHeading = Muster.EXAMPLES,
            footer = {"  muster start web-3", "  muster start --fleet shop --wait"})
    public static final class Start extends PowerCommand {
        Start() {
            super(PowerAction.START, "Starting", "No machine was started.");
        }
    }

    @Command(
            name = "reboot",
            description = {"Restart running machines.", "They are all rebooted at once, not one after another."},
            footerHeading = Muster.EXAMPLES,
            footer = "  muster reboot web-3 --wait")
    public static final class Reboot extends PowerCommand {
        Reboot() {
            super(PowerAction.REBOOT, "Rebooting", "No machine was rebooted.");
        }
    }
}
