package io.muster.request.rest;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import io.muster.core.access.Rights;
import io.muster.core.api.AccountStatus;
import io.muster.core.api.Plan;
import io.muster.core.api.Problem;
import io.muster.core.diagnosis.Rulebook;
import io.muster.core.lifecycle.Journal;
import io.muster.core.plan.Planner;
import io.muster.core.spec.PoolNames;
import io.muster.core.spec.Request;
import io.muster.engine.Engine;
import io.muster.engine.log.Topic;
import io.muster.engine.requests.Intake;
import io.muster.engine.requests.RequestService;
import io.muster.engine.requests.RequestTables;
import io.muster.web.CurrentCaller;
import io.vertx.core.http.HttpServerRequest;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

@Path("/v1/plans")
@Produces(MediaType.APPLICATION_JSON)
public class PlansResource {
    /** Each holds a thread and its fleet's journals until the slowest account has answered. */
    private static final int MOST_AT_ONCE = 8;

    private final RequestService service;
    private final Engine engine;
    private final MemoryLimiter memory;
    private final RequestTables tables;
    private final PlanQuestions provisioners;
    private final CurrentCaller caller;
    private final Semaphore slots = new Semaphore(MOST_AT_ONCE);

    PlansResource(
            RequestService service,
            Engine engine,
            MemoryLimiter memory,
            RequestTables tables,
            PlanQuestions provisioners,
            CurrentCaller caller) {
        this.caller = caller;
        this.service = service;
        this.engine = engine;
        this.memory = memory;
        this.tables = tables;
        this.provisioners = provisioners;
    }

    /** Takes what {@code POST /v1/machines} takes. A fleet that would be refused still gets its plan, which says so. */
    @POST
    public Plan plan(HttpServerRequest call, byte @Nullable [] body) {
        ApplyOptions options = ApplyOptions.of(call);
        Intake intake = service.intake();
        if (!slots.tryAcquire()) {
            throw Problem.Kind.UNAVAILABLE.exception(MOST_AT_ONCE + " other plans are being made; try again.");
        }
        try {
            intake.awaitReady();
            intake.requireCurrent(Topic.EVENTS);
            return memory.withFleet(
                    requireNonNullElse(body, new byte[0]),
                    documents -> options.read(intake, caller.get().rights(), documents),
                    fleet -> plan(fleet.request(), fleet.fleets()));
        } finally {
            slots.release();
        }
    }

    private Plan plan(Request.Apply request, Set<String> fleets) {
        Rights rights = caller.get().rights();
        fleets.forEach(rights::checkFleet);
        service.intake().rehearse(request, rights);
        Planner planner = new Planner(
                request,
                situation(request, fleets, rights),
                new Rulebook(),
                engine.clock().instant());
        return planner.plan(
                provisioners.ask(planner.questions(() -> UUID.randomUUID().toString())));
    }

    private Planner.Situation situation(Request.Apply request, Set<String> fleets, Rights rights) {
        Set<String> paused = service.accounts().all().stream()
                .filter(AccountStatus::paused)
                .map(AccountStatus::name)
                .collect(toSet());
        return engine.store().call(() -> {
            List<String> names = new ArrayList<>(tables.members(fleets));
            names.addAll(tables.troubled());
            names.addAll(service.intake().names(request));
            tables.pools().poolsIn(fleets).forEach(pool -> names.add(PoolNames.key(pool)));
            Map<String, Journal> journals =
                    new LinkedHashMap<>(engine.store().journals().read(names));
            journals.values().removeIf(journal -> !rights.sees(journal));
            return new Planner.Situation(journals, fleets, paused);
        });
    }
}
