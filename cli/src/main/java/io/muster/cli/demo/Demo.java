package io.muster.cli.demo;

import io.muster.cli.client.CommandException;
import io.muster.core.api.ProblemException;
import io.muster.core.text.Texts;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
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
    public List<Result> play(DemoContext stage) {
        List<Result> results = new ArrayList<>();
        for (Scenario scenario : scenarios) {
            results.add(
                    results.stream().allMatch(Result::passed)
                            ? play(scenario, stage)
                            : new Result(scenario.name(), false, "not played, after an earlier failure"));
        }
        return results;
    }

    private static Result play(Scenario scenario, DemoContext stage) {
        stage.introduce(scenario);
        try {
            scenario.play(stage);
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
