package io.muster.cli.pools;

import io.muster.cli.Muster;
import io.muster.cli.Output;
import io.muster.cli.client.PoolClient;
import io.muster.cli.client.Selection;
import io.muster.cli.client.ServerReply;
import io.muster.cli.view.Phrases;
import io.muster.cli.view.PoolReport;
import io.muster.cli.view.Printer;
import io.muster.cli.wait.Watch;
import io.muster.core.api.PoolStatus;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
        name = "pools",
        description = "Show pools, and what any of them waits for.",
        footerHeading = Muster.EXAMPLES,
        footer = {"  muster pools", "  muster pools web --watch", "  muster pools --fleet shop --json"})
public final class PoolsCommand implements Callable<Integer> {
    @ParentCommand
    private Muster muster;

    @Parameters(paramLabel = "NAME", description = "Only these pools, even if they are destroyed.")
    private List<String> names = new ArrayList<>();

    @Option(names = "--fleet", paramLabel = "F", description = "Only the pools of this fleet.")
    private List<String> fleets = new ArrayList<>();

    @Option(
            names = {"-w", "--watch"},
            description = "Keep it up to date, until Ctrl-C.")
    private boolean watch;

    @Mixin
    private Output output;

    record Json(List<ServerReply<PoolStatus>> pools) {}

    @Override
    public Integer call() {
        PoolClient client = muster.connect().pools();
        Selection selection = Selection.of(names, fleets);
        List<ServerReply<PoolStatus>> pools = client.find(selection);
        Watch<PoolStatus> watching = new Watch<>(output, muster.environment().time(), () -> client.glance(selection));
        if (watch && watching.hasScreen()) {
            watching.onScreen((progress, all) -> {
                List<PoolStatus> shown = shown(all);
                progress.show(shown.isEmpty() ? none() : Phrases.states(shown), shown, List.of());
            });
        } else {
            print(pools);
            if (watch) {
                watching.inLines(
                        pools, List::of, Json::new, changed -> new PoolReport(changed).print(output.standard()));
            }
        }
        return Muster.OK;
    }

    private void print(List<ServerReply<PoolStatus>> pools) {
        Printer out = output.standard();
        if (output.isJson()) {
            out.json(new Json(pools));
            return;
        }
        List<PoolStatus> shown = shown(ServerReply.values(pools));
        new PoolReport(shown).print(out);
        if (shown.isEmpty()) {
            out.line(none());
        }
        if (shown.size() < pools.size()) {
            out.blank();
            out.line("Not shown: " + Phrases.count(pools.size() - shown.size(), "destroyed pool") + ".");
        }
    }

    private List<PoolStatus> shown(List<PoolStatus> pools) {
        return pools.stream()
                .filter(pool -> !names.isEmpty() || pool.state() != PoolStatus.State.DESTROYED)
                .toList();
    }

    private String none() {
        return fleets.isEmpty() ? "No pools." : "No pools match.";
    }
}
