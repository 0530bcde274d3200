package io.muster.cli;

import com.fasterxml.jackson.databind.JsonNode;
import io.muster.cli.client.Client;
import io.muster.cli.client.Received;
import io.muster.cli.client.Selection;
import io.muster.cli.client.Timekeeper;
import io.muster.cli.view.Printer;
import io.muster.cli.view.StatusReport;
import io.muster.cli.view.Words;
import io.muster.core.api.MachineStatus;
import io.muster.core.lifecycle.Phase;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
        name = "status",
        description = "Show machines, and why any of them waits.",
        footerHeading = Muster.EXAMPLES,
        footer = {"  muster status", "  muster status web-1 --json", "  muster status --fleet shop -l team=web --watch"
        })
final class StatusCommand implements Callable<Integer> {
    @ParentCommand
    private Muster muster;

    @Parameters(paramLabel = "NAME", description = "Only these machines, even if they are destroyed.")
    private List<String> names = new ArrayList<>();

    @Option(names = "--fleet", paramLabel = "F", description = "Only the machines of this fleet.")
    private List<String> fleets = new ArrayList<>();

    @Option(
            names = {"-l", "--label"},
            paramLabel = "K=V",
            description = "Only machines with this label. Repeat it to ask for several.")
    private List<String> labels = new ArrayList<>();

    @Option(names = "--watch", description = "Go on showing the machines that change, until Ctrl-C.")
    private boolean watch;

    @Mixin
    private Output output;

    record Json(List<Received<MachineStatus>> machines) {}

    @Override
    public Integer call() {
        Client client = muster.surroundings().connect();
        Selection selection = new Selection(names, fleets, labels);
        List<Received<MachineStatus>> machines = client.find(selection);
        if (output.isJson()) {
            output.standard().json(new Json(machines));
        } else {
            print(Received.values(machines), selection);
        }
        if (watch) {
            watch(client, selection, machines);
        }
        return Muster.OK;
    }

    private void print(List<MachineStatus> machines, Selection selection) {
        Printer out = output.standard();
        List<MachineStatus> shown = machines.stream()
                .filter(machine -> !names.isEmpty() || machine.phase() != Phase.DESTROYED)
                .toList();
        if (shown.isEmpty()) {
            out.line(selection.isFiltered() ? "No machines match." : "No machines.");
        } else {
            printReport(shown);
        }
        if (shown.size() < machines.size()) {
            out.blank();
            out.line("Not shown: " + Words.count(machines.size() - shown.size(), "destroyed machine") + ".");
        }
    }

    private void printReport(List<MachineStatus> machines) {
        StatusReport report =
                new StatusReport(machines, muster.surroundings().time().now());
        report.printTable(output.standard());
        report.printAttention(output.standard());
    }

    private void watch(Client client, Selection selection, List<Received<MachineStatus>> first) {
        Timekeeper time = muster.surroundings().time();
        Map<JsonNode, List<JsonNode>> seen = new HashMap<>();
        changed(first, seen);
        new Poller(time, output.errors()::line)
                .until(
                        () -> {
                            List<Received<MachineStatus>> machines = client.list(selection);
                            printChanges(machines, changed(machines, seen));
                            return output.standard().isClosed();
                        },
                        ChronoUnit.FOREVER.getDuration());
    }

    private void printChanges(List<Received<MachineStatus>> machines, List<Received<MachineStatus>> changed) {
        if (changed.isEmpty()) {
            return;
        }
        if (output.isJson()) {
            output.standard().json(new Json(machines));
            return;
        }
        output.standard().blank();
        output.standard()
                .line("Changed at " + muster.surroundings().time().now().truncatedTo(ChronoUnit.SECONDS));
        printReport(Received.values(changed));
    }

    /** The time of the next probe moves by itself, so a change is a new version, or a warning that came with time. */
    private static List<Received<MachineStatus>> changed(
            List<Received<MachineStatus>> machines, Map<JsonNode, List<JsonNode>> seen) {
        List<Received<MachineStatus>> changed = new ArrayList<>();
        for (Received<MachineStatus> machine : machines) {
            JsonNode json = machine.json();
            List<JsonNode> mark = List.of(json.path("version"), json.path("warnings"));
            if (!mark.equals(seen.put(json.path("name"), mark))) {
                changed.add(machine);
            }
        }
        return changed;
    }
}
