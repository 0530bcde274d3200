package io.muster.cli.demo;

import static java.util.stream.Collectors.toMap;

import io.muster.cli.client.CommandException;
import io.muster.core.api.ProblemException;
import io.muster.core.text.Texts;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** Scenarios to be played in turn. */
public record Demo(List<Scenario> scenarios) {
    private static final List<Scenario> ALL = List.of(
            new Quota403(),
            new RetryableError(),
            new TerminatedEarly(),
            new NotReady(),
            new ImageGone(),
            new BadRollout(),
            new Overflow());

    public record Result(
            String name, boolean passed, @Nullable String failure) {}

    private record Recording(Result result, StringWriter transcript) {}

    /** The named scenarios, or all of them if none is named. */
    public static Demo of(List<String> names) {
        return new Demo(
                names.isEmpty()
                        ? ALL
                        : names.stream().distinct().map(Demo::named).toList());
    }

    public static List<String> names() {
        return ALL.stream().map(Scenario::name).toList();
    }

    /** Stops at the first failure, since that leaves the cloud in no state for the next scenario. */
    public List<Result> play(DemoContext context) {
        ExecutorService background = Executors.newCachedThreadPool();
        try {
            Map<Scenario, Future<Recording>> ahead = scenarios.stream()
                    .skip(1)
                    .filter(Scenario::hasCloudToItself)
                    .collect(toMap(
                            scenario -> scenario, scenario -> background.submit(() -> record(scenario, context))));
            List<Result> results = new ArrayList<>();
            for (Scenario scenario : scenarios) {
                if (results.stream().allMatch(Result::passed)) {
                    Future<Recording> recording = ahead.get(scenario);
                    results.add(recording == null ? play(scenario, context) : replay(scenario, recording, context));
                } else {
                    results.add(new Result(scenario.name(), false, "not played, after an earlier failure"));
                }
            }
            return results;
        } finally {
            background.shutdownNow();
        }
    }

    private static Recording record(Scenario scenario, DemoContext context) {
        StringWriter transcript = new StringWriter();
        return new Recording(play(scenario, context.recordingTo(transcript)), transcript);
    }

    /** It ends when the scenario does, each of whose waits has a limit. */
    private static Result replay(Scenario scenario, Future<Recording> playing, DemoContext context) {
        try {
            Recording recording = playing.get();
            context.replay(recording.transcript());
            return recording.result();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return new Result(scenario.name(), false, "interrupted");
        } catch (ExecutionException bug) {
            throw new IllegalStateException(bug.getCause());
        }
    }

    private static Result play(Scenario scenario, DemoContext context) {
        context.introduce(scenario);
        try {
            scenario.play(context);
            return new Result(scenario.name(), true, null);
        } catch (CommandException | ProblemException | UncheckedIOException failure) {
            return new Result(scenario.name(), false, failure.getMessage());
        }
    }

    private static Scenario named(String name) {
        return ALL.stream()
                .filter(scenario -> scenario.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new CommandException(
                        "there is no demo named " + Texts.quoted(name) + "; there are " + String.join(", ", names())));
    }
}
