package io.muster.simulation;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.muster.core.access.Rights;
import io.muster.core.api.ProblemException;
import io.muster.core.api.Receipt;
import io.muster.core.api.Reply;
import io.muster.core.event.Cause;
import io.muster.core.json.Json;
import io.muster.core.spec.MachineSpec;
import io.muster.core.spec.Request;
import io.muster.core.spec.RequestReader;
import io.muster.core.wishes.Precondition;
import io.muster.engine.log.OutgoingRecord;
import io.muster.engine.log.Topic;
import io.muster.engine.requests.Intake;
import io.muster.engine.requests.RequestService;
import io.muster.simulation.services.ServiceProcess;
import io.muster.simulation.services.Services;
import io.muster.simulation.world.World;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;

/** Sends requests, by HTTP's way or through {@code muster.requests}, and remembers what it was promised. */
public final class Operator {
    /** The last accepted word on a name. There is no spec after a destroy or a forget. */
    public record Promise(String uid, MachineSpec spec) {}

    public final Map<String, Promise> promises = new TreeMap<>();

    /** By the id of each request on the topic, the spec that it asks for, or null for a destroy. */
    public final Map<String, MachineSpec> published = new TreeMap<>();

    /** Is told each answer as soon as it is durable. */
    public Consumer<Reply> onReply = reply -> {};

    private final World world;
    private final Services services;

    Operator(World world, Services services) {
        this.world = world;
        this.services = services;
        services.requests.database.onPosted = entries -> entries.stream()
                .filter(entry -> entry.topic().equals(Topic.REPLIES.id()))
                .forEach(entry -> noteReply(Json.read(entry.value(), Reply.class)));
    }

    public void apply(String name, MachineSpec spec) {
        ask(applying(name, spec, Set.of()), receipt -> promise(receipt, spec));
    }

    void replace(String name, MachineSpec spec) {
        ask(applying(name, spec, Set.of(name)), receipt -> promise(receipt, spec));
    }

    void destroy(String name) {
        ask(new Request.Destroy(name, null), receipt -> promise(receipt, null));
    }

    void retry(String name) {
        command(new Request.Retry(name, null));
    }

    void forget(String name, boolean force) {
        ask(new Request.Forget(name, null, force), receipt -> promise(receipt, null));
    }

    /** For a request that promises nothing of how the name ends. Whether it was accepted. */
    boolean command(Request request) {
        return ask(request, receipt -> {});
    }

    /** Without a {@code spec}, it asks for a destroy. */
    void publish(String name, MachineSpec spec) {
        String id = world.newId("request");
        published.put(id, spec);
        String text = "{requestId: %s, %s}"
                .formatted(id, spec == null ? "destroy: " + name : "machines: [" + Specs.entry(name, spec) + "]");
        services.log.send(new OutgoingRecord(Topic.REQUESTS.id(), null, text.getBytes(UTF_8), List.of()));
    }

    void publishClaim(String pool) {
        String id = world.newId("request");
        published.put(id, null);
        services.log.send(new OutgoingRecord(
                Topic.REQUESTS.id(),
                null,
                "{requestId: %s, claim: %s}".formatted(id, pool).getBytes(UTF_8),
                List.of()));
    }

    /** Whether it was accepted. */
    boolean pause(String account, boolean paused) {
        return call(process -> process.service().intake().pause(account, paused, "simulation", Rights.UNLIMITED));
    }

    /** A stated limit: what request-service had not yet published is lost with its database. */
    void forgetUnpublished() {
        services.requests.unpublishedEvents().forEach(event -> promises.remove(event.name()));
    }

    /** Tells {@code accepted} once the request is durable, even if its answer is then lost. */
    private boolean ask(Request request, Consumer<Receipt> accepted) {
        return call(process -> {
            Intake intake = process.service().intake();
            intake.requireCurrentFor(request, Rights.UNLIMITED);
            process.engine().store().run(() -> {
                Reply reply =
                        intake.obey(request, new Cause("simulation", null, null), Rights.UNLIMITED, Precondition.NONE);
                services.requests.database.whenDurable(() -> {
                    reply.machines().forEach(accepted);
                    onReply.accept(reply);
                });
            });
        });
    }

    private boolean call(Consumer<ServiceProcess<RequestService>> route) {
        ServiceProcess<RequestService> process = world.pick(services.requests.replicas);
        try {
            return process.isRunning()
                    && process.attempt(() -> {
                        process.service().intake().awaitReady();
                        route.accept(process);
                    });
        } catch (ProblemException refusal) {
            world.note(() -> process.name + " refuses: " + refusal.problem().detail());
            return false;
        }
    }

    /** A request is answered again if the database is lost at the wrong moment, so only a change is a promise. */
    private void noteReply(Reply reply) {
        onReply.accept(reply);
        reply.machines().stream()
                .filter(receipt -> receipt.changed() && reply.status() == null)
                .forEach(receipt -> promise(receipt, published.get(reply.requestId())));
    }

    private void promise(Receipt receipt, MachineSpec spec) {
        promises.put(receipt.name(), new Promise(receipt.uid(), spec));
    }

    private static Request applying(String name, MachineSpec spec, Set<String> replace) {
        return new Request.Apply(
                List.of(new Request.Wanted(name, RequestReader.DEFAULT_FLEET, spec)), new TreeSet<>(replace));
    }
}
