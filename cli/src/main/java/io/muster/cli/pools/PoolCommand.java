package io.muster.cli.pools;

import io.muster.cli.Muster;
import io.muster.cli.Output;
import io.muster.cli.client.Client;
import io.muster.cli.client.PoolClient;
import io.muster.cli.client.Receipts;
import io.muster.cli.wait.Goal;
import io.muster.cli.wait.Wait;
import io.muster.cli.wait.WaitOptions;
import io.muster.cli.wait.WriteResult;
import io.muster.core.api.Receipt;
import java.util.concurrent.Callable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.ParentCommand;

/** A command that writes to one pool, says what came of it, and can wait. */
abstract class PoolCommand implements Callable<Integer> {
    @ParentCommand
    private Muster muster;

    @Mixin
    private WaitOptions waiting;

    @Mixin
    private Output output;

    abstract Receipts write(PoolClient client);

    /** Such as "Scaling pool web to 5." */
    abstract String doing();

    /** What {@code --wait} waits for. */
    abstract Goal goal();

    @Override
    public Integer call() {
        Client client = muster.connect();
        WriteResult answer = WriteResult.to(() -> write(client.pools()));
        if (answer.pools().stream().anyMatch(Receipt::changed)) {
            output.words().line(doing());
        }
        answer.printNotes(output.words());
        answer.problems().forEach(problem -> output.errors().complaint(problem.detail()));
        return waiting.isWanted()
                ? new Wait(client, muster.environment().time(), output).follow(answer, goal(), waiting.timeout())
                : answer.finish(output);
    }
}
