package io.muster.request;

import static java.util.Objects.requireNonNull;

import io.muster.core.event.Event;
import io.muster.core.event.Wish;
import io.muster.messaging.Projection;
import io.muster.request.monitoring.Monitor;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Keeps this service's own tables derivable from the log. */
@Singleton
class RequestProjection implements Projection {
    private final Registry registry;
    private final ObeyedRequests obeyed;
    private final TroubledMachines troubled;
    private final Monitor monitor;

    RequestProjection(Registry registry, ObeyedRequests obeyed, TroubledMachines troubled, Monitor monitor) {
        this.monitor = monitor;
        this.troubled = troubled;
        this.registry = registry;
        this.obeyed = obeyed;
    }

    @Override
    public void apply(List<Change> changes) {
        Map<String, String> fleets = new TreeMap<>();
        Map<String, Instant> requestIds = new TreeMap<>();
        for (Change change : changes) {
            Event event = change.event();
            if (event == null || !change.counts() || !(event.fact() instanceof Wish wish)) {
                continue;
            }
            if (wish.cause().requestId() != null) {
                requestIds.put(wish.cause().requestId(), event.at());
            }
            if (wish instanceof Wish.ProvisionRequested request && request.revision() == 1) {
                if (fleets.isEmpty()) {
                    registry.adopt(request.installation());
                }
                // A later request, which the log does not have yet, may have given the name to another fleet.
                fleets.put(
                        event.name(),
                        requireNonNull(change.after().expected().machine())
                                .latestOrder()
                                .fleet());
            }
        }
        troubled.follow(changes);
        monitor.follow(changes);
        registry.enlist(fleets);
        if (!requestIds.isEmpty()) {
            obeyed.foundInLog(requestIds);
        }
    }
}
