package io.muster.provisioner.simulation;

import java.util.List;
import java.util.function.BiFunction;

/** A database, and the two replicas that share it. */
final class Service<R extends Replica> {

    final World world;
    final Log log;
    final List<R> replicas;
    Tables tables = new Tables();

    private final String name;
    private Tables backup = new Tables();

    Service(String name, World world, Log log, BiFunction<String, Service<?>, R> replica) {
        this.name = name;
        this.world = world;
        this.log = log;
        replicas = List.of(replica.apply(name + "-1", this), replica.apply(name + "-2", this));
        replicas.forEach(each -> each.kill(world.latency()));
    }

    void backUp() {
        backup = tables.copy();
    }

    /** As the manual says: stop the service, put a backup or nothing in the database's place, and start it. */
    void restore(boolean fromNothing) {
        world.note(() -> name + "'s database is " + (fromNothing ? "dropped" : "restored"));
        replicas.forEach(each -> each.kill(Log.LATEST_LANDING.plusSeconds(1).plus(world.upToSeconds(20))));
        backup = fromNothing ? new Tables() : backup;
        tables = backup.copy();
    }
}
