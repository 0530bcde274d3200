package io.muster.simulator.cloud;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.muster.simulator.control.CloudControl;
import io.muster.simulator.control.Effect;
import io.muster.simulator.control.Fault;
import io.muster.simulator.control.LoggedCall;
import io.muster.simulator.http.HangUp;
import io.muster.simulator.http.Listener;
import io.muster.simulator.http.Refusal;
import io.muster.simulator.http.Reply;
import io.muster.simulator.http.Request;
import io.muster.simulator.http.Responder;
import io.muster.simulator.http.Router;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A cloud in service. Every call and every control takes one lock, brings the cloud up to the clock's time, acts, and
 * commits before anything is answered.
 */
public final class RunningCloud<L, A> implements CloudControl<L, A>, Listener.Handler {
    private static final int MAX_LANDINGS = 10_000;
    private static final int MAX_LOGGED = 50_000;

    private record Landing(Operation operation, Call call) {}

    private final Cloud<L, A> cloud;
    private final Site site;
    private final Clock clock;
    private final Faults faults = new Faults();
    private final Map<String, Long> calls = new TreeMap<>();
    private final Queue<LoggedCall> log = new ArrayDeque<>();
    private final Queue<Landing> landings =
            new PriorityQueue<>(Comparator.comparing(landing -> landing.call().now()));

    public RunningCloud(Cloud<L, A> cloud, Site site, Clock clock) {
        this.cloud = cloud;
        this.site = site;
        this.clock = clock;
        if (site.store().isEmpty()) {
            cloud.seed(clock.instant());
            site.store().commit();
        }
    }

    @Override
    public void handle(Request request, Responder responder) throws IOException {
        Instant arrived = clock.instant();
        Router.Match<Operation> route = cloud.route(request);
        try {
            answer(route, request, responder);
        } finally {
            note(new LoggedCall(arrived, route.target().name(), responder.status()));
        }
    }

    private void answer(Router.Match<Operation> route, Request request, Responder responder) throws IOException {
        Effect effect = receive(route.target().name()).orElse(null);
        if (effect instanceof Effect.Answer answer) {
            responder.send(canned(answer));
        } else if (effect instanceof Effect.HtmlPage) {
            responder.send(htmlPage(200, "Down for maintenance"));
        } else if (effect instanceof Effect.LandLate late) {
            postpone(route, request, late.delay());
            throw new HangUp();
        } else {
            String buildFailure = effect instanceof Effect.FailBuild failure ? failure.message() : null;
            Reply reply = transact(
                    now -> route.target().handler().apply(new Call(request, route.variables(), now, buildFailure)));
            deliver(reply, effect, responder);
        }
    }

    private static void deliver(Reply reply, @Nullable Effect effect, Responder responder) throws IOException {
        if (effect instanceof Effect.LoseReply) {
            throw new HangUp();
        } else if (effect instanceof Effect.EndlessReply) {
            responder.trickle();
        } else if (effect instanceof Effect.GatewayError error) {
            responder.send(htmlPage(error.status(), "The upstream server did not answer"));
        } else {
            if (effect instanceof Effect.DelayReply delayed) {
                responder.pause(delayed.delay());
            }
            responder.send(reply);
        }
    }

    private static Reply canned(Effect.Answer answer) {
        Reply reply = Reply.text(answer.status(), "application/json", answer.body());
        for (Map.Entry<String, String> header : answer.headers().entrySet()) {
            reply = reply.withHeader(header.getKey(), header.getValue());
        }
        return reply;
    }

    private static Reply htmlPage(int status, String heading) {
        return Reply.text(status, "text/html", "<!DOCTYPE html>\n<html><body><h1>" + heading + "</h1></body></html>\n");
    }

    private synchronized Optional<Effect> receive(String operation) {
        calls.merge(operation, 1L, Long::sum);
        return faults.draw(operation, cloud.builds().contains(operation));
    }

    private synchronized void note(LoggedCall call) {
        if (log.size() == MAX_LOGGED) {
            log.remove();
        }
        log.add(call);
    }

    /** Past the bound a request never lands, which its sender cannot rule out anyway. */
    private synchronized void postpone(Router.Match<Operation> route, Request request, Duration delay) {
        if (landings.size() < MAX_LANDINGS) {
            landings.add(new Landing(
                    route.target(),
                    new Call(request, route.variables(), clock.instant().plus(delay), null)));
        }
    }

    private synchronized <T> T transact(Function<Instant, T> action) {
        Instant now = clock.instant();
        try {
            while (!landings.isEmpty() && !landings.element().call().now().isAfter(now)) {
                Landing landing = landings.remove();
                cloud.advanceTo(landing.call().now());
                Reply unusedReply = landing.operation().handler().apply(landing.call());
            }
            cloud.advanceTo(now);
            return action.apply(now);
        } finally {
            site.store().commit();
        }
    }

    @Override
    public L ledger() {
        return transact(now -> cloud.ledger());
    }

    @Override
    public synchronized Map<String, Long> calls() {
        return new TreeMap<>(calls);
    }

    @Override
    public synchronized List<LoggedCall> log() {
        return List.copyOf(log);
    }

    @Override
    public synchronized ObjectNode settings() {
        return site.settings().all();
    }

    @Override
    public void configure(ObjectNode changes) {
        transact(now -> {
            site.settings().change(changes);
            return changes;
        });
    }

    @Override
    public String perform(A act) {
        try {
            return transact(now -> cloud.perform(act, now));
        } catch (Refusal refusal) {
            throw new IllegalArgumentException(refusal.reason(), refusal);
        }
    }

    @Override
    public synchronized void inject(Fault fault) {
        faults.add(fault, cloud);
    }

    @Override
    public synchronized List<Fault> faults() {
        return faults.waiting();
    }

    @Override
    public synchronized void clearFaults() {
        faults.clear();
    }
}
