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
import io.muster.cli.view.StatusReport;
import io.muster.cli.wait.Watch;
import io.muster.core.api.MachineStatus;
import java.util.ArrayList;
import java.util.List;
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

    record Json(List<ServerReply<MachineStatus>> machines) {}

    @Override
    public Integer call() {
        Client client = muster.connect();
        Selection selection = filters.among(names);
        List<ServerReply<MachineStatus>> machines = client.find(selection);
        Watch<MachineStatus> watching = new Watch<>(output, time(), () -> client.glance(selection));
        if (watch && watching.hasScreen()) {
            watching.onScreen((progress, all) -> {
                List<MachineStatus> shown = shown(all);
                progress.show(shown.isEmpty() ? none(selection) : Phrases.phases(shown), shown);
            });
            return Muster.OK;
        }
        if (output.isJson()) {
            output.standard().json(new Json(machines));
        } else {
            print(ServerReply.values(machines), selection);
        }
        if (watch) {
            watching.inLines(machines, StatusCommand::mark, Json::new, this::printReport);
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

    private List<MachineStatus> shown(List<MachineStatus> machines) {
        return machines.stream()
                .filter(machine -> !names.isEmpty() || !machine.phase().isOver())
                .toList();
    }

    private Sleeper time() {
        return muster.environment().time();
    }

    private static String none(Selection selection) {
        return selection.isFiltered() ? "No machines match." : "No machines.";
    }

    /** The time of the next probe moves by itself, so a change is a new version, or a warning that came with time. */
    private static List<JsonNode> mark(JsonNode status) {
        return List.of(status.path("version"), status.path("warnings"));
    }
}
