package io.muster.cli.pools;

import io.muster.cli.Muster;
import io.muster.cli.client.CommandException;
import io.muster.cli.client.PoolClient;
import io.muster.cli.client.Receipts;
import io.muster.cli.wait.Goal;
import io.muster.core.spec.RequestReader;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "scale",
        description = {
            "Set how many members a pool keeps.",
            "It does not ask before it lowers the count. A fleet file that has a `count` sets that again."
        },
        footerHeading = Muster.EXAMPLES,
        footer = {"  muster scale web 12 --wait", "  muster scale runners 0"})
public final class ScaleCommand extends PoolCommand {
    @Parameters(index = "0", paramLabel = "POOL", description = "The pool.")
    private String pool = "";

    @Parameters(index = "1", paramLabel = "N", description = "Its new count.")
    private int count;

    @Override
    Receipts write(PoolClient client) {
        if (count < 0 || count > RequestReader.MAX_MACHINES) {
            throw new CommandException("the count must be from 0 to " + RequestReader.MAX_MACHINES + ", not " + count);
        }
        return client.scale(pool, count);
    }

    @Override
    String doing() {
        return "Scaling pool " + pool + " to " + count + ".";
    }

    @Override
    Goal goal() {
        return Goal.SCALED;
    }
}
