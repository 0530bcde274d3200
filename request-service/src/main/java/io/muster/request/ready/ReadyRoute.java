package io.muster.request.ready;

import static java.util.stream.Collectors.toMap;

import io.muster.core.access.Rights;
import io.muster.core.api.Problem;
import io.muster.core.api.ProblemException;
import io.muster.core.api.Reply;
import io.muster.core.event.Cause;
import io.muster.core.lifecycle.Machine;
import io.muster.core.spec.Names;
import io.muster.core.spec.ReadyUrls;
import io.muster.core.spec.Request;
import io.muster.core.spec.RequestReader;
import io.muster.core.spec.Vault;
import io.muster.core.wishes.Precondition;
import io.muster.engine.requests.Intake;
import io.muster.engine.requests.RequestService;
import io.muster.engine.store.Store;
import io.muster.messaging.runtime.Threads;
import io.muster.web.Problems;
import io.muster.web.SelfGuarded;
import io.muster.web.TokenBuckets;
import io.muster.web.UnreadBodies;
import io.quarkus.runtime.ShutdownEvent;
import io.vertx.core.Future;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;

/**
 * Serves {@code readyUrl}. A plain route and not a resource, so that a stranger's request holds no thread, and no failure
 * reaches the framework, which would log the address with its proof.
 */
@Singleton
class ReadyRoute implements SelfGuarded {
    /** No token can have this name. */
    private static final Cause CAUSE = new Cause("(readyUrl)", null, null);

    /** cloud-init sends the host's public keys, which take a few KiB. */
    private static final int MAX_BODY_BYTES = 64 * 1024;

    private static final int SIGNALS_A_SECOND = 1;
    private static final int WRITERS = 4;
    private static final Duration GATHERING = Duration.ofMillis(50);
    private static final Duration TIME_LIMIT = Duration.ofSeconds(30);
    private static final Problem NOT_FOUND = Problem.Kind.NOT_FOUND.problem("This is no machine's `readyUrl`.");
    private static final Problem NOT_TAKEN = Problem.Kind.CONFLICT.problem(
            "A signal counts only for a machine that has an instance, and `ready` in its spec.");

    private final Intake intake;
    private final Store store;
    private final Vault vault;
    private final TokenBuckets signalsByUid = new TokenBuckets(SIGNALS_A_SECOND);
    private final ExecutorService reader = Executors.newSingleThreadExecutor(Threads.named("ready-lookups"));
    private final UidLookups lookups;

    /** Only right proofs get here. A large fleet that boots at once queues, and leaves the server's threads to others. */
    private final ExecutorService writers = new ThreadPoolExecutor(
            WRITERS,
            WRITERS,
            0,
            TimeUnit.SECONDS,
            new ArrayBlockingQueue<>(RequestReader.MAX_MACHINES),
            Threads.named("ready-signals"),
            (task, full) -> {
                throw busy();
            });

    ReadyRoute(RequestService service, Store store, Vault vault) {
        intake = service.intake();
        this.store = store;
        this.vault = vault;
        lookups = new UidLookups(
                names -> currentUids(store, names),
                CompletableFuture.delayedExecutor(GATHERING.toMillis(), TimeUnit.MILLISECONDS, reader));
    }

    static ProblemException busy() {
        return Problem.Kind.UNAVAILABLE.exception("Too many other signals are waiting; try again.");
    }

    @Override
    public boolean guards(String path) {
        return path.startsWith(ReadyUrls.PATH);
    }

    void route(@Observes Router router) {
        router.post("/v1/ready/:name/:proof").handler(this::answer);
        // Nobody has been asked for a token below this path, so no request may go on to another route.
        router.route(ReadyUrls.PATH + "*").handler(call -> {
            UnreadBodies.discard(call, MAX_BODY_BYTES);
            Problems.send(call, NOT_FOUND);
        });
    }

    void stop(@Observes ShutdownEvent stop) {
        reader.shutdownNow();
        writers.shutdownNow();
    }

    private void answer(RoutingContext call) {
        UnreadBodies.discard(call, MAX_BODY_BYTES);
        String length = call.request().getHeader("Content-Length");
        String name = call.pathParam("name");
        // The HTTP parser has refused any length that is not a number.
        if (length != null && Long.parseLong(length.strip()) > MAX_BODY_BYTES) {
            Problems.send(
                    call, Problem.Kind.TOO_LARGE.problem("A signal has at most " + MAX_BODY_BYTES / 1024 + " KiB."));
        } else if (!Names.isValid(name)) {
            Problems.send(call, NOT_FOUND);
        } else {
            var unused = Future.fromCompletionStage(
                            signal(name, call.pathParam("proof")), call.vertx().getOrCreateContext())
                    .onComplete(
                            done -> call.response().setStatusCode(204).end(),
                            failure -> Problems.send(call, problemOf(failure)));
        }
    }

    /** A signal whose time is up while it queues is never written. */
    private CompletableFuture<Void> signal(String name, String proof) {
        return lookups.uidOf(name)
                .thenApply(uid -> admit(uid, proof))
                .thenAcceptAsync(uid -> obey(new Request.Ready(name, uid, true)), writers)
                .orTimeout(TIME_LIMIT.toMillis(), TimeUnit.MILLISECONDS);
    }

    /** Only a right proof counts against its machine's rate. */
    private String admit(Optional<String> current, String proof) {
        String uid = current.filter(each -> ReadyUrls.proves(vault, proof, each))
                .orElseThrow(() -> new ProblemException(NOT_FOUND));
        if (!signalsByUid.take(uid, System.nanoTime())) {
            throw Problem.Kind.TOO_MANY_REQUESTS.exception("A machine may signal once a second.");
        }
        return uid;
    }

    private void obey(Request.Ready request) {
        intake.awaitReady();
        intake.requireCurrentFor(request, Rights.UNLIMITED);
        Reply unused = store.call(() -> intake.obey(request, CAUSE, Rights.UNLIMITED, Precondition.NONE));
    }

    /** A refusal's own words would tell the machine's phase. */
    private static Problem problemOf(Throwable failure) {
        Problem problem = Problems.of(failure instanceof TimeoutException ? busy() : failure);
        return problem.status() == NOT_TAKEN.status() ? NOT_TAKEN : problem;
    }

    /** Leaves out a machine that is destroyed or forgotten, or is going to be. */
    private static Map<String, String> currentUids(Store store, Set<String> names) {
        return store.call(() -> store.journals().read(names)).values().stream()
                .flatMap(journal -> Stream.ofNullable(journal.expected().machine()))
                .filter(machine -> !machine.latestOrder().ends())
                .collect(toMap(Machine::name, machine -> machine.latestOrder().uid()));
    }
}
