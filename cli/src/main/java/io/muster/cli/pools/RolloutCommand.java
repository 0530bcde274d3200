package io.muster.cli.pools;

import io.muster.cli.Muster;
import io.muster.cli.client.PoolClient;
import io.muster.cli.client.Receipts;
import io.muster.cli.wait.Goal;
import io.muster.core.spec.RolloutAction;
import io.muster.core.text.Named;
import io.muster.core.text.Texts;
import java.util.Iterator;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.TypeConversionException;

@Command(
        name = "rollout",
        description = {
            "Pause, resume, undo or restart a pool's roll.",
            "  pause    Replace no more members. The pool still heals and scales.",
            "  resume   End a pause, and release the brake.",
            "  undo     Roll back to the last other spec that worked.",
            "  restart  Replace every member, with the same spec."
        },
        footerHeading = Muster.EXAMPLES,
        footer = {"  muster rollout pause web", "  muster rollout undo web --wait"})
public final class RolloutCommand extends PoolCommand {
    @Parameters(
            index = "0",
            paramLabel = "ACTION",
            converter = Actions.class,
            completionCandidates = Actions.class,
            description = "One of ${COMPLETION-CANDIDATES}.")
    private RolloutAction action = RolloutAction.PAUSE;

    @Parameters(index = "1", paramLabel = "POOL", description = "The pool.")
    private String pool = "";

    @Override
    Receipts write(PoolClient client) {
        return client.rollout(pool, action);
    }

    @Override
    String doing() {
        return switch (action) {
            case PAUSE -> "Pausing the rollout of pool " + pool + ".";
            case RESUME -> "Resuming the rollout of pool " + pool + ".";
            case UNDO -> "Rolling pool " + pool + " back to the last other spec that worked.";
            case RESTART -> "Replacing every member of pool " + pool + ".";
        };
    }

    @Override
    Goal goal() {
        return action == RolloutAction.PAUSE ? Goal.RECORDED : Goal.APPLIED;
    }

    static final class Actions implements ITypeConverter<RolloutAction>, Iterable<String> {
        @Override
        public RolloutAction convert(String text) {
            return Named.parse(RolloutAction.class, text)
                    .orElseThrow(() -> new TypeConversionException(
                            Texts.quoted(text) + " is not one of " + Named.choices(RolloutAction.class)));
        }

        @Override
        public Iterator<String> iterator() {
            return Stream.of(RolloutAction.values()).map(RolloutAction::id).iterator();
        }
    }
}
