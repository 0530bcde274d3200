package io.muster.cli.machines;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import io.muster.cli.Muster;
import io.muster.cli.Output;
import io.muster.cli.client.Client;
import io.muster.cli.client.Selection;
import io.muster.cli.client.ServerReply;
import io.muster.cli.client.Sleeper;
import io.muster.cli.view.Phrases;
import io.muster.cli.view.Printer;
import io.muster.cli.view.Progress;
import io.muster.cli.view.Screen;
import io.muster.cli.view.StatusReport;
import io.muster.cli.wait.Poller;
import io.muster.core.api.MachineStatus;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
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
public final class StatusCommand implements Callable<Integer> {
    private static final Duration FOREVER = ChronoUnit.FOREVER.getDuration();

    @ParentCommand
    private Muster muster;

    @Parameters(paramLabel = "NAME", description = "Only these machines, even if they are destroyed or forgotten.")
    private List<String> names = new ArrayList<>();

    @Mixin
    private Filters filters;

    @Option(
            names = {"-w", "--watch"},
            description = "Keep it up to date, until Ctrl-C.")
    private boolean watch;

    @Mixin
    private Output output;

    private boolean serverIsAway;

    record Json(List<ServerReply<MachineStatus>> machines) {}

    @Override
    public Integer call() {
        Client client = muster.connect();
        Selection selection = filters.among(names);
        List<ServerReply<MachineStatus>> machines = client.find(selection);
        Optional<Screen> screen = watch && !output.isJson() ? output.screen() : Optional.empty();
        if (screen.isPresent()) {
            watchOnScreen(client, selection, Progress.of(screen, output.standard(), time()));
            return Muster.OK;
        }
        if (output.isJson()) {
            output.standard().json(new Json(machines));
        } else {
            print(ServerReply.values(machines), selection);
        }
        if (watch) {
            watchInLines(client, selection, machines);
        }
        return Muster.OK;
    }

    private void print(List<MachineStatus> machines, Selection selection) {
        Printer out = output.standard();
        List<MachineStatus> shown = shown(machines);
        if (shown.isEmpty()) {
            out.line(none(selection));
        } else {
            printReport(shown);
        }
        if (shown.size() < machines.size()) {
            out.blank();
            out.line(notShown(machines.stream()
                    .filter(machine -> machine.phase().isOver())
                    .toList()));
        }
    }

    private static String notShown(List<MachineStatus> over) {
        int volumes =
                over.stream().mapToInt(machine -> machine.volumes().size()).sum();
        return over.stream().collect(groupingBy(MachineStatus::phase, TreeMap::new, counting())).entrySet().stream()
                        .map(count ->
                                Phrases.count(count.getValue(), count.getKey().id() + " machine"))
                        .collect(joining(" and ", "Not shown: ", ""))
                + (volumes == 0
                        ? "."
                        : ", with " + Phrases.count(volumes, "kept volume") + " that `muster volumes` lists.");
    }

    private void printReport(List<MachineStatus> machines) {
        StatusReport report = new StatusReport(machines, time().now());
        report.printTable(output.standard());
        report.printAttention(output.standard());
    }

    private void watchOnScreen(Client client, Selection selection, Progress progress) {
        new Poller(time(), progress::outage)
                .until(
                        () -> {
                            List<MachineStatus> shown = shown(ServerReply.values(client.glance(selection)));
                            progress.show(shown.isEmpty() ? none(selection) : Phrases.phases(shown), shown);
                            return output.standard().isClosed();
                        },
                        FOREVER);
    }

    private void watchInLines(Client client, Selection selection, List<ServerReply<MachineStatus>> first) {
        Map<JsonNode, List<JsonNode>> seen = new HashMap<>();
        changed(first, seen);
        new Poller(time(), why -> noteServer(true, "Still waiting, though " + why))
                .until(
                        () -> {
                            List<ServerReply<MachineStatus>> machines = client.glance(selection);
                            noteServer(false, "The server is back.");
                            printChanges(machines, changed(machines, seen));
                            return output.standard().isClosed();
                        },
                        FOREVER);
    }

    private void noteServer(boolean away, String notice) {
        if (away != serverIsAway) {
            serverIsAway = away;
            output.errors().line(notice);
        }
    }

    private void printChanges(List<ServerReply<MachineStatus>> machines, List<ServerReply<MachineStatus>> changed) {
        if (changed.isEmpty()) {
            return;
        }
        if (output.isJson()) {
            output.standard().json(new Json(machines));
            return;
        }
        output.standard().blank();
        output.standard().line("Changed at " + time().now().truncatedTo(ChronoUnit.SECONDS));
        printReport(ServerReply.values(changed));
    }

    private List<MachineStatus> shown(List<MachineStatus> machines) {
        return machines.stream()
                .filter(machine -> !names.isEmpty() || !machine.phase().isOver())
                .toList();
    }

    private Sleeper time() {
        return muster.surroundings().time();
    }

    private static String none(Selection selection) {
        return selection.isFiltered() ? "No machines match." : "No machines.";
    }

    /** The time of the next probe moves by itself, so a change is a new version, or a warning that came with time. */
    private static List<ServerReply<MachineStatus>> changed(
            List<ServerReply<MachineStatus>> machines, Map<JsonNode, List<JsonNode>> seen) {
        List<ServerReply<MachineStatus>> changed = new ArrayList<>();
        for (ServerReply<MachineStatus> machine : machines) {
            JsonNode json = machine.json();
            List<JsonNode> mark = List.of(json.path("version"), json.path("warnings"));
            if (!mark.equals(seen.put(json.path("name"), mark))) {
                changed.add(machine);
            }
        }
        return changed;
    }
}
