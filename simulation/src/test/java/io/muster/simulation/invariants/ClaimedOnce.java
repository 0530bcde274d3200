package io.muster.simulation.invariants;

import static java.util.Objects.requireNonNullElse;

import io.muster.core.api.MachineStatus;
import io.muster.core.api.Reply;
import io.muster.core.event.Event;
import io.muster.core.pool.Pool;
import io.muster.simulation.Installation;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** No instance is given to two claims, each was up when it was given, and the pool wishes nothing of it afterwards. */
public final class ClaimedOnce extends PoolInvariant {
    /** By uid, the claim that has got it. One that is answered again has the same id. */
    private final Map<String, String> claims = new HashMap<>();

    public ClaimedOnce(Installation muster) {
        super(muster);
        muster.operator.onReply = muster.operator.onReply.andThen(this::note);
    }

    @Override
    void stored(List<Event> events, Pool pool) {
        events.stream()
                .filter(event -> ruleOf(event) != null)
                .forEach(event -> require(
                        !claims.containsKey(victimOf(event).orElse(event.uid())),
                        () -> "the pool has a wish for " + event.name() + ", which is claimed: " + event.type()));
    }

    private void note(Reply reply) {
        MachineStatus given = reply.status();
        if (given == null || muster.hasLostWishes) {
            return;
        }
        String claim = requireNonNullElse(reply.requestId(), muster.world.newId("claim"));
        String earlier = claims.put(given.uid(), claim);
        require(
                earlier == null || earlier.equals(claim),
                () -> given.name() + " is given to " + earlier + " and to " + claim);
        boolean wasUp = muster.account(given.account()).project.everMade().stream()
                .anyMatch(each -> each.id.equals(given.instanceId())
                        && given.uid().equals(uidOf(each))
                        && (given.ready() == null
                                ? each.wasBuiltBy(muster.world.now())
                                : muster.guests.hasBooted(each)));
        require(wasUp || earlier != null, () -> "a claim is given " + given + ", which has never been up");
    }
}
