package io.muster.cli.machines;

import io.muster.cli.Muster;
import io.muster.cli.client.Client;
import io.muster.cli.client.CommandException;
import io.muster.cli.client.Selection;
import io.muster.cli.wait.Goal;
import io.muster.cli.wait.WriteResult;
import io.muster.core.text.Durations;
import io.muster.core.text.Texts;
import java.time.Duration;
import java.util.List;
import picocli.CommandLine.Command;

@Command(
        name = "extend",
        customSynopsis = "muster extend [OPTIONS] [NAME...] DURATION",
        description = {
            "Let machines that have a `ttl` live longer.",
            "DURATION, such as 90m or 2d, is added to the time that each has left."
        },
        footerHeading = Muster.EXAMPLES,
        footer = {"  muster extend demo-1 2h", "  muster extend --fleet review 1d"})
public final class ExtendCommand extends MachineCommand {
    ExtendCommand() {
        super("Extending", "No machine was extended.");
    }

    @Override
    List<String> names() {
        // First, so that a name without a duration is not reported as a missing name.
        duration();
        return arguments.subList(0, arguments.size() - 1);
    }

    @Override
    WriteResult write(Client client, Selection selection) {
        Duration by = duration();
        return Targets.of(client, selection).write((name, uid) -> client.extend(name, uid, by));
    }

    @Override
    Goal goal() {
        return Goal.RECORDED;
    }

    private Duration duration() {
        String last = arguments.isEmpty() ? "" : arguments.get(arguments.size() - 1);
        return Durations.parse(last)
                .filter(duration -> !duration.isZero())
                .orElseThrow(
                        () -> new CommandException("the last argument must be a duration above zero, such as 90m or 2d"
                                + (last.isEmpty() ? "" : ", not " + Texts.quoted(last))
                                + "; see `muster extend --help`"));
    }
}
