package io.muster.cli.wait;

import com.fasterxml.jackson.databind.JsonNode;
import io.muster.cli.Output;
import io.muster.cli.client.ServerReply;
import io.muster.cli.client.Sleeper;
import io.muster.cli.view.Progress;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** Reads a list of statuses again and again for {@code --watch}, until the reader of the output has gone. */
public final class Watch<T> {
    private static final Duration FOREVER = ChronoUnit.FOREVER.getDuration();

    private final Output output;
    private final Sleeper time;
    private final Supplier<List<ServerReply<T>>> read;
    private boolean serverIsAway;

    public Watch(Output output, Sleeper time, Supplier<List<ServerReply<T>>> read) {
        this.output = output;
        this.time = time;
        this.read = read;
    }

    /** Whether one view can be redrawn in place. */
    public boolean hasScreen() {
        return !output.isJson() && output.screen().isPresent();
    }

    public void onScreen(BiConsumer<Progress, List<T>> show) {
        Progress progress = Progress.of(output.screen(), output.standard(), time);
        poll(progress::outage, all -> show.accept(progress, ServerReply.values(all)));
    }

    /**
     * At each change since {@code first}, prints the statuses that have changed, or under {@code --json} all of them.
     *
     * @param mark what must differ for a status to have changed
     */
    public void inLines(
            List<ServerReply<T>> first,
            Function<JsonNode, List<JsonNode>> mark,
            Function<List<ServerReply<T>>, Record> json,
            Consumer<List<T>> print) {
        Map<JsonNode, List<JsonNode>> seen = new HashMap<>();
        changed(first, mark, seen);
        poll(why -> noteServer(true, "Still waiting, though " + why), all -> {
            noteServer(false, "The server is back.");
            List<ServerReply<T>> changed = changed(all, mark, seen);
            if (changed.isEmpty()) {
                return;
            }
            if (output.isJson()) {
                output.standard().json(json.apply(all));
            } else {
                output.standard().blank();
                output.standard().line("Changed at " + time.now().truncatedTo(ChronoUnit.SECONDS));
                print.accept(ServerReply.values(changed));
            }
        });
    }

    private void poll(Consumer<String> outages, Consumer<List<ServerReply<T>>> show) {
        new Poller(time, outages)
                .until(
                        () -> {
                            show.accept(read.get());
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

    private List<ServerReply<T>> changed(
            List<ServerReply<T>> all, Function<JsonNode, List<JsonNode>> mark, Map<JsonNode, List<JsonNode>> seen) {
        List<ServerReply<T>> changed = new ArrayList<>();
        for (ServerReply<T> status : all) {
            List<JsonNode> now = mark.apply(status.json());
            if (!now.equals(seen.put(status.json().path("name"), now))) {
                changed.add(status);
            }
        }
        return changed;
    }
}
