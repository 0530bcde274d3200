package io.muster.cli.machines;

import io.muster.cli.Muster;
import io.muster.cli.Output;
import io.muster.cli.client.Client;
import io.muster.cli.client.Selection;
import io.muster.cli.wait.Goal;
import io.muster.cli.wait.Wait;
import io.muster.cli.wait.WaitOptions;
import io.muster.cli.wait.WriteResult;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

/** A command that writes to machines which are named or selected, says what came of it, and can wait. */
abstract class MachineCommand implements Callable<Integer> {
    @ParentCommand
    Muster muster;

    @Parameters(paramLabel = "NAME", description = "The machines. Or select them with --fleet, --pool and -l.")
    List<String> arguments = new ArrayList<>();

    @Mixin
    private Filters filters;

    @Mixin
    private WaitOptions waiting;

    @Mixin
    Output output;

    private final String doing;
    private final String nothingDone;

    /** Such as "Stopping", and "No machine was stopped." */
    MachineCommand(String doing, String nothingDone) {
        this.doing = doing;
        this.nothingDone = nothingDone;
    }

    abstract WriteResult write(Client client, Selection selection);

    /** What {@code --wait} waits for. */
    abstract Goal goal();

    List<String> names() {
        return arguments;
    }

    @Override
    public Integer call() {
        Selection selection = filters.or(names());
        Client client = muster.connect();
        WriteResult answer = write(client, selection);
        answer.print(output, doing, nothingDone);
        return waiting.isWanted()
                ? new Wait(client, muster.environment().time(), output).follow(answer, goal(), waiting.timeout())
                : answer.finish(output);
    }
}
