package io.muster.provisioner.simulation;

import io.muster.core.api.ProblemException;
import io.muster.core.api.Receipt;
import io.muster.core.desk.Desk;
import io.muster.core.event.Cause;
import io.muster.core.event.Event;
import io.muster.core.lifecycle.Journal;
import java.util.function.BiFunction;
import java.util.function.Consumer;

/** request-service, with the production {@link Desk}. */
final class RequestReplica extends Replica {

    static final String INSTALLATION = "ours";

    RequestReplica(String name, Service<?> service) {
        super(name, service);
    }

    /** Tells {@code accepted} once the request is durable. A request that is refused, or meets an outage, changes nothing. */
    void ask(String machine, BiFunction<Desk, Journal, Desk.Entry> request, Consumer<Receipt> accepted) {
        if (!isRunning() || !hasCaughtUp()) {
            return;
        }
        Desk desk =
                new Desk(new Cause("simulation", null, null), INSTALLATION, () -> world.newId("uid"), clock.instant());
        try {
            Desk.Entry entry = request.apply(desk, tables().journal(machine));
            attempt(() -> commitAndPost(() -> {
                tables().write(entry.journal());
                accepted.accept(entry.receipt());
                return entry;
            }));
        } catch (ProblemException refusal) {
            world.note(() -> name + " refuses: " + refusal.problem().detail());
        }
    }

    @Override
    void project(Journal before, Journal after, Event event) {}

    @Override
    void onFolded() {}
}
