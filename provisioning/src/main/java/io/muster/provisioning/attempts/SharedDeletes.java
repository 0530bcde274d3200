package io.muster.provisioning.attempts;

import io.muster.core.diagnosis.Operation;
import io.muster.provisioning.calls.SharedCall;
import io.muster.provisioning.cloud.BulkRemoval;
import io.muster.provisioning.cloud.Cloud;
import io.muster.provisioning.machines.Times;
import io.muster.provisioning.machines.TrackedMachine;
import java.time.Instant;
import java.util.List;

/** The calls that the deletes of a fleet share: one that begins them, and one that follows them to their end. */
public final class SharedDeletes {
    /** Each of them may still need a request of its own, and the last must get its turn while the read is fresh. */
    private static final int MOST_BEGUN_AT_ONCE = 200;

    private static final int MOST_FOLLOWED_AT_ONCE = 10_000;

    final SharedCall<BulkRemoval.Target, BulkRemoval.Remover> beginning;
    final SharedCall<BulkRemoval.Target, BulkRemoval.Remover> following;

    public SharedDeletes(SharedCall.Parts parts) {
        beginning = new SharedCall<>(
                parts,
                Operation.DESTROY,
                MOST_BEGUN_AT_ONCE,
                (cloud, targets) -> cloud.bulkRemoval().orElseThrow().begin(madeIn(cloud, targets)));
        following = new SharedCall<>(
                parts,
                Operation.DESTROY,
                MOST_FOLLOWED_AT_ONCE,
                (cloud, targets) -> cloud.bulkRemoval().orElseThrow().follow(madeIn(cloud, targets)));
    }

    /** While deletes are still being sent, a look would find few of them done, and the rest would soon need another. */
    public Instant next() {
        return beginning.isInUse() ? Instant.MAX : Times.earlier(beginning.next(), following.next());
    }

    public void tick() {
        if (!beginning.isInUse()) {
            following.tick();
            beginning.tick();
        }
    }

    public void forget(TrackedMachine machine) {
        beginning.forget(machine);
        following.forget(machine);
    }

    private static List<BulkRemoval.Target> madeIn(Cloud cloud, List<BulkRemoval.Target> targets) {
        String identity = cloud.identity();
        return targets.stream()
                .filter(target -> target.job().launch().identity().equals(identity))
                .toList();
    }
}
