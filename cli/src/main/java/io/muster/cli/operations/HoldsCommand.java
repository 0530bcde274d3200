package io.muster.cli.operations;

import io.muster.cli.Muster;
import io.muster.cli.Output;
import io.muster.cli.client.ServerReply;
import io.muster.cli.view.HoldsReport;
import io.muster.core.api.HoldStatus;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.ParentCommand;

@Command(
        name = "holds",
        description = "Show what machines are waiting for.",
        footerHeading = Muster.EXAMPLES,
        footer = "  muster holds")
public final class HoldsCommand implements Callable<Integer> {
    @ParentCommand
    private Muster muster;

    @Mixin
    private Output output;

    record Json(List<ServerReply<HoldStatus>> holds) {}

    @Override
    public Integer call() {
        List<ServerReply<HoldStatus>> holds = muster.connect().holds();
        if (output.isJson()) {
            output.standard().json(new Json(holds));
        } else {
            new HoldsReport(
                            ServerReply.values(holds),
                            muster.environment().time().now())
                    .print(output.standard());
        }
        return Muster.OK;
    }
}
