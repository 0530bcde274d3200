package io.muster.cli.machines;

import com.fasterxml.jackson.annotation.JsonValue;
import io.muster.cli.Muster;
import io.muster.cli.Output;
import io.muster.cli.client.ServerReply;
import io.muster.cli.view.PlanReport;
import io.muster.core.api.Plan;
import io.muster.core.api.ProblemException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.ParentCommand;

@Command(
        name = "plan",
        description = {
            "Show what applying a fleet file would do, and change nothing.",
            "It takes a fresh look at the clouds: images, networks, nodes, quotas and instances."
        },
        footerHeading = Muster.EXAMPLES,
        footer = {
            "  muster plan shop.yaml",
            "  muster plan fleets/ --prune",
            "  muster plan shop.yaml --replace web-2 --json"
        },
        exitCodeListHeading = Muster.EXIT_STATUS,
        exitCodeList = {
            "0:no machine, and no pool's new member, would fail",
            "1:bad input, a file that apply would refuse, or no server",
            "2:some would fail"
        })
public final class PlanCommand implements Callable<Integer> {
    @ParentCommand
    private Muster muster;

    @Mixin
    private FleetFile file;

    @Mixin
    private Output output;

    record Json(@JsonValue ServerReply<Plan> plan) {}

    @Override
    public Integer call() {
        byte[] fleet = file.read(muster.environment().input(), muster::connect, output.errors())
                .orElse(null);
        if (fleet == null) {
            return Muster.BAD_INPUT;
        }
        ServerReply<Plan> received;
        try {
            received = muster.connect().plan(fleet, file.replace(), file.prunes());
        } catch (ProblemException refusal) {
            file.printRefusal(refusal.problem(), output.errors());
            return Muster.BAD_INPUT;
        }
        Plan plan = received.value();
        if (output.isJson()) {
            output.standard().json(new Json(received));
        } else {
            new PlanReport(plan).print(output.standard());
        }
        if (!plan.applicable()) {
            return Muster.BAD_INPUT;
        }
        return plan.machines().stream().anyMatch(machine -> machine.outcome() == Plan.Action.FAIL)
                        || plan.pools().stream().anyMatch(pool -> pool.outcome() == Plan.Action.FAIL)
                ? Muster.FAILED
                : Muster.OK;
    }
}
