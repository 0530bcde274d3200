package io.muster.provisioner.simulation;

import io.muster.core.desk.Desk;
import io.muster.core.lifecycle.Journal;
import io.muster.core.spec.MachineSpec;
import io.muster.core.spec.Request;
import io.muster.core.spec.RequestReader;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;

/** Sends requests, and remembers what it was promised. */
final class Operator {

    /** The last accepted word on a name. There is no spec after a destroy. */
    record Promise(String uid, MachineSpec spec) {}

    final Map<String, Promise> promises = new TreeMap<>();

    private final World world;
    private final Service<RequestReplica> requests;

    Operator(Service<RequestReplica> requests) {
        this.requests = requests;
        world = requests.world;
    }

    void apply(String name, MachineSpec spec) {
        ask(name, (desk, journal) -> desk.apply(journal, wanted(name, spec)), spec);
    }

    void replace(String name, MachineSpec spec) {
        ask(name, (desk, journal) -> desk.replace(journal, wanted(name, spec)), spec);
    }

    void destroy(String name) {
        ask(name, (desk, journal) -> desk.destroy(journal, null), null);
    }

    void retry(String name) {
        world.pick(requests.replicas).ask(name, (desk, journal) -> desk.retry(journal, null), receipt -> {});
    }

    /** A stated limit: what request-service had not yet published is lost with its database. */
    void forgetUnpublished() {
        requests.tables.outbox.forEach(event -> promises.remove(event.name()));
    }

    private void ask(String name, BiFunction<Desk, Journal, Desk.Entry> request, MachineSpec spec) {
        world.pick(requests.replicas)
                .ask(name, request, receipt -> promises.put(name, new Promise(receipt.uid(), spec)));
    }

    private static Request.Wanted wanted(String name, MachineSpec spec) {
        return new Request.Wanted(name, RequestReader.DEFAULT_FLEET, spec);
    }
}
