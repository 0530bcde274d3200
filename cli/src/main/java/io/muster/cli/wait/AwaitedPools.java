package io.muster.cli.wait;

import io.muster.cli.client.PoolClient;
import io.muster.cli.client.Selection;
import io.muster.cli.client.ServerReply;
import io.muster.cli.view.Phrases;
import io.muster.cli.view.PoolReport;
import io.muster.cli.wait.Goal.Standing;
import io.muster.core.api.PoolStatus;
import io.muster.core.api.Receipt;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The pools of a write, and how far each has come toward the goal. */
final class AwaitedPools {
    private final Goal goal;
    private final List<Receipt> receipts;
    private final Map<String, ServerReply<PoolStatus>> statuses = new HashMap<>();

    AwaitedPools(Goal goal, List<Receipt> receipts) {
        this.goal = goal;
        this.receipts = receipts;
    }

    void look(PoolClient client) {
        if (!receipts.isEmpty()) {
            client.glance(Selection.named(receipts.stream().map(Receipt::name).toList()))
                    .forEach(pool -> statuses.put(pool.value().name(), pool));
        }
    }

    boolean isAtRest() {
        return standings().allMatch(Standing::isFinal);
    }

    boolean metGoal() {
        return standings().allMatch(standing -> standing == Standing.REACHED);
    }

    /** The latest status of each pool that has one. */
    List<ServerReply<PoolStatus>> statuses() {
        return receipts.stream()
                .flatMap(receipt -> Stream.ofNullable(statuses.get(receipt.name())))
                .toList();
    }

    /** The statuses that reflect the write. */
    List<PoolStatus> concerned() {
        return receipts.stream()
                .flatMap(receipt -> reflecting(receipt).stream())
                .toList();
    }

    /** Such as "1 pool rolling, 1 pool queued". */
    String tally() {
        List<PoolStatus> concerned = concerned();
        int queued = receipts.size() - concerned.size();
        return Phrases.joined(
                ", ", Phrases.states(concerned), queued == 0 ? "" : Phrases.count(queued, "pool") + " queued");
    }

    private Stream<Standing> standings() {
        return receipts.stream()
                .map(receipt ->
                        reflecting(receipt).map(pool -> judge(receipt, pool)).orElse(Standing.QUEUED));
    }

    private Optional<PoolStatus> reflecting(Receipt receipt) {
        return Optional.ofNullable(statuses.get(receipt.name()))
                .map(ServerReply::value)
                .filter(pool -> pool.revision() >= receipt.revision());
    }

    private Standing judge(Receipt receipt, PoolStatus pool) {
        if (goal == Goal.RECORDED) {
            return Standing.REACHED;
        }
        if (goal.of(receipt) == Goal.DESTROYED) {
            // Only an apply that has made it anew gives a destroyed pool a later revision.
            return reachedIf(pool.state() == PoolStatus.State.DESTROYED || pool.revision() > receipt.revision());
        }
        return switch (pool.state()) {
            case SCALING, ROLLING, WAITING -> Standing.UNDER_WAY;
            case STEADY ->
                goal != Goal.RUNNING_AND_UPDATED || PoolReport.isWell(pool) ? Standing.REACHED : Standing.MISSED;
            // A paused pool still scales. It takes no other change until a person resumes it, so waiting would be in
            // vain.
            case PAUSED ->
                goal == Goal.SCALED
                        ? reachedIf(pool.members() == pool.count() && pool.available() == pool.count())
                        : Standing.MISSED;
            case BRAKED, DESTROYING, DESTROYED -> Standing.MISSED;
        };
    }

    private static Standing reachedIf(boolean done) {
        return done ? Standing.REACHED : Standing.UNDER_WAY;
    }
}
