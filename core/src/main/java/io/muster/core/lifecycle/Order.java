package io.muster.core.lifecycle;

import io.muster.core.event.Event;
import io.muster.core.event.Wish;
import io.muster.core.spec.MachineSpec;
import java.time.Instant;
import java.util.Optional;

/**
 * What is asked of one uid, all its requests taken together.
 *
 * @param at when it was last asked for; {@code giveUpAfter} counts from here
 */
public record Order(
        String uid, String installation, String fleet, int revision, MachineSpec spec, Instant at, boolean destroy) {

    static Order of(Event event, Wish.ProvisionRequested request) {
        return new Order(
                event.uid(),
                request.installation(),
                request.fleet(),
                request.revision(),
                request.spec(),
                event.at(),
                false);
    }

    Order replacedAt(Instant now) {
        return new Order(uid, installation, fleet, revision + 1, spec, now, true);
    }

    /** The order with the wish granted, or empty if the wish is not for this uid, is stale, or follows a destroy. */
    Optional<Order> revisedBy(Event event, Wish wish) {
        if (!uid.equals(event.uid())
                || wish.revision() <= revision
                || (destroy && wish instanceof Wish.ProvisionRequested)) {
            return Optional.empty();
        }
        return Optional.of(new Order(
                uid,
                installation,
                fleet,
                wish.revision(),
                wish instanceof Wish.ProvisionRequested request ? request.spec() : spec,
                event.at(),
                destroy || wish instanceof Wish.DestroyRequested));
    }
}
