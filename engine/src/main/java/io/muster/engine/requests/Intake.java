package io.muster.engine.requests;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import io.muster.core.api.Pause;
import io.muster.core.api.Problem;
import io.muster.core.api.ProblemException;
import io.muster.core.api.Receipt;
import io.muster.core.api.Reply;
import io.muster.core.api.Statuses;
import io.muster.core.event.Cause;
import io.muster.core.files.BadInputException;
import io.muster.core.json.Json;
import io.muster.core.lifecycle.Journal;
import io.muster.core.spec.CloudKind;
import io.muster.core.spec.PoolNames;
import io.muster.core.spec.Request;
import io.muster.core.spec.RequestReader;
import io.muster.core.spec.Vault;
import io.muster.core.spec.WhenBusy;
import io.muster.core.text.Texts;
import io.muster.core.wishes.Precondition;
import io.muster.core.wishes.WishWriter;
import io.muster.engine.Engine;
import io.muster.engine.log.Topic;
import io.muster.engine.offsets.Progress;
import io.muster.engine.outbox.OutboxMessage;
import io.muster.engine.pools.PoolIndex;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Obeys a request, all of it or none. Whatever writes needs a transaction, which a {@link ProblemException} must roll back. */
public final class Intake {
    private static final Duration CATCH_UP_WAIT = Duration.ofSeconds(5);
    private static final Duration FRESHNESS_WAIT = Duration.ofSeconds(3);

    private final Engine engine;
    private final Progress progress;
    private final RequestTables tables;
    private final Accounts accounts;
    private final Vault vault;
    private final PoolScopes pools;

    Intake(Engine engine, RequestTables tables, Accounts accounts, Vault vault) {
        this.engine = engine;
        this.tables = tables;
        this.accounts = accounts;
        this.vault = vault;
        progress = engine.progress();
        pools = new PoolScopes(engine.store(), tables, engine.clock());
    }

    /**
     * Makes sure that Kafka will take a request's events. The journals have every earlier wish whether or not the log
     * does, so a request that is judged by wishes alone may go on while this service is behind the provisioners' reports.
     */
    public void awaitReady() {
        if (!progress.awaitCaughtUp(Topic.EVENTS, CATCH_UP_WAIT)
                || !progress.awaitCaughtUp(Topic.ACCOUNTS, CATCH_UP_WAIT)) {
            throw behind();
        }
        if (progress.awaitCurrent(Topic.EVENTS, FRESHNESS_WAIT) == Progress.Freshness.UNKNOWN) {
            throw noKafka();
        }
    }

    /** For an answer that rests on what the topic holds, and would be wrong if the database lagged behind it. */
    public void requireCurrent(Topic topic) {
        switch (progress.awaitCurrent(topic, CATCH_UP_WAIT)) {
            case CURRENT -> {}
            case BEHIND -> throw behind();
            case PARTLY_CURRENT -> throw noLeader("A partition");
            case UNKNOWN -> throw noKafka();
        }
    }

    /** What most commands come to depends on what provisioners have reported. So does an apply that meets a skipped machine, a kept volume or a pool. */
    public void requireCurrentFor(Request request) {
        progress.firstWithoutALeader(names(request)).ifPresent(name -> {
            throw noLeader("The partition for `" + name + "`");
        });
        if (dependsOnReports(request)) {
            switch (progress.awaitCurrent(Topic.EVENTS, CATCH_UP_WAIT)) {
                case CURRENT, PARTLY_CURRENT -> {}
                case BEHIND -> throw behind();
                case UNKNOWN -> throw noKafka();
            }
        }
    }

    /** A refusal stands only if it was made with every account known, even one that was announced a moment ago. */
    public <R extends Request> R read(Function<RequestReader, R> reading) {
        Map<String, CloudKind> known = accounts.clouds();
        try {
            return reading.apply(new RequestReader(known, vault));
        } catch (BadInputException e) {
            requireCurrent(Topic.ACCOUNTS);
            Map<String, CloudKind> current = accounts.clouds();
            if (current.equals(known)) {
                throw e;
            }
            return reading.apply(new RequestReader(current, vault));
        }
    }

    RequestReader currentReader() {
        requireCurrent(Topic.ACCOUNTS);
        return new RequestReader(accounts.clouds(), vault);
    }

    public Reply obey(Request request, Cause cause) {
        return obey(request, cause, Precondition.NONE);
    }

    /** A repeat of a request with an id gets its first answer, whatever has become of the precondition. */
    public Reply obey(Request request, Cause cause, Precondition precondition) {
        if (!precondition.equals(Precondition.NONE)
                && (request instanceof Request.DestroyFleet
                        || names(request).size() != 1
                        || PoolNames.isKey(names(request).get(0)))) {
            throw Problem.Kind.BAD_REQUEST.exception("`If-Match` and `If-None-Match` are for a write to one machine.");
        }
        BiConsumer<WishWriter, Journal> check = (writer, journal) -> precondition.check(journal);
        String id = cause.requestId();
        if (id == null) {
            return write(request, cause, false, check);
        }
        String fingerprint = vault.fingerprint(request.getClass().getSimpleName() + Json.write(request));
        Optional<RequestTables.ObeyedRequest> earlier = tables.claimRequest(id, fingerprint);
        if (earlier.map(RequestTables.ObeyedRequest::fingerprint)
                .filter(other -> !other.equals(fingerprint))
                .isPresent()) {
            throw Problem.Kind.KEY_REUSED.exception("Id " + Texts.quoted(id)
                    + " belongs to an earlier, different request. Send this one with a new id.");
        }
        Reply reply = earlier.map(RequestTables.ObeyedRequest::reply).orElse(null);
        if (reply == null) {
            reply = earlier.isPresent() ? recall(request, cause, id) : write(request, cause, false, check);
            tables.rememberReply(id, reply);
        }
        return reply;
    }

    /** Takes effect once the account's provisioner has read it. Unlike the other writes, it makes its own transaction. */
    public void pause(String account, boolean paused, String actor) {
        Pause pause = new Pause(accounts.named(account).name(), paused, actor);
        engine.store()
                .run(() -> engine.outbox()
                        .post(List.of(new OutboxMessage(
                                Topic.PAUSES,
                                account,
                                pause,
                                "Pause",
                                engine.ids().get(),
                                engine.clock().instant()))));
    }

    /** The journals that it is about: those of machines, and the keys of pools. */
    public List<String> names(Request request) {
        return scope(request).names();
    }

    /** {@code check} sees each name first, and may refuse the request. */
    public Reply write(Request request, Cause cause, boolean dryRun, BiConsumer<WishWriter, Journal> check) {
        RequestScope scope = request instanceof Request.Claim claim ? pools.claim(claim) : scope(request);
        return reply(request, cause, entries(scope.names(), cause, dryRun, (writer, journal) -> {
            check.accept(writer, journal);
            return scope.action().apply(writer, journal);
        }));
    }

    /** Locks the names, and has {@code action} say what, if anything, becomes of each. */
    public List<Receipt> write(
            List<String> names,
            Cause cause,
            boolean dryRun,
            BiFunction<WishWriter, Journal, Optional<WishWriter.Entry>> action) {
        return entries(names, cause, dryRun, action).stream()
                .map(WishWriter.Entry::receipt)
                .toList();
    }

    /** The answer to a request that the log shows to have been obeyed, when its first answer is lost. */
    private Reply recall(Request request, Cause cause, String id) {
        List<String> names = request instanceof Request.Claim claim
                ? List.of(pools.claims()
                        .claimedBy(claim.pool(), id)
                        .orElseThrow(() -> Problem.Kind.CONFLICT.exception(
                                "The machine that this claim got has been destroyed or forgotten since.")))
                : names(request);
        return reply(request, cause, entries(names, cause, true, WishWriter::recall));
    }

    private Reply reply(Request request, Cause cause, List<WishWriter.Entry> entries) {
        Map<Boolean, List<WishWriter.Entry>> byKind = entries.stream()
                .collect(Collectors.partitioningBy(
                        entry -> PoolNames.isKey(entry.journal().name())));
        List<WishWriter.Entry> machines = requireNonNull(byKind.get(false));
        boolean isClaim = request instanceof Request.Claim;
        return new Reply(
                cause.requestId(),
                true,
                null,
                machines.stream().map(WishWriter.Entry::receipt).toList(),
                isClaim
                        ? List.of()
                        : requireNonNull(byKind.get(true)).stream()
                                .map(WishWriter.Entry::receipt)
                                .toList(),
                isClaim
                        ? Statuses.of(
                                        machines.get(0).journal().expected(),
                                        engine.clock().instant())
                                .orElseThrow()
                        : null);
    }

    private List<WishWriter.Entry> entries(
            List<String> names,
            Cause cause,
            boolean dryRun,
            BiFunction<WishWriter, Journal, Optional<WishWriter.Entry>> action) {
        WishWriter writer = new WishWriter(
                cause, installation(), engine.ids(), engine.clock().instant());
        Map<String, Journal> locked = engine.store().journals().lock(names);
        List<WishWriter.Entry> entries = names.stream()
                .flatMap(name -> action.apply(writer, requireNonNull(locked.get(name))).stream())
                .toList();
        if (!dryRun) {
            engine.outbox()
                    .write(
                            locked,
                            entries.stream().map(WishWriter.Entry::journal).toList());
            // In this transaction, so that a destroy of the fleet knows its machines before the log does.
            tables.setFleets(entries.stream()
                    .filter(entry -> !PoolNames.isKey(entry.journal().name()))
                    .map(WishWriter.Entry::receipt)
                    .filter(receipt -> receipt.action() == Receipt.Action.CREATE)
                    .collect(toMap(Receipt::name, Receipt::fleet)));
            new PoolIndex(tables.pools())
                    .follow(entries.stream()
                            .map(WishWriter.Entry::journal)
                            .filter(journal -> journal.unread().stream().anyMatch(PoolIndex::concerns))
                            .toList());
        }
        return entries;
    }

    private RequestScope scope(Request request) {
        return RequestScope.of(request, fleets -> engine.store().inTransaction(() -> tables.members(fleets)), pools);
    }

    private static boolean dependsOnReports(Request request) {
        if (request instanceof Request.Apply apply) {
            return !apply.pools().isEmpty()
                    || apply.machines().stream()
                            .map(Request.Wanted::spec)
                            .anyMatch(spec -> spec.whenBusy() == WhenBusy.SKIP
                                    || !spec.keptVolumes().isEmpty());
        }
        return !(request instanceof Request.Destroy
                || request instanceof Request.DestroyFleet
                || request instanceof Request.Scale);
    }

    /** Mints the id if the log, with which the service has caught up, holds none. */
    private String installation() {
        return tables.installation().orElseGet(() -> {
            tables.adoptInstallation(engine.ids().get());
            return tables.installation().orElseThrow();
        });
    }

    private static ProblemException behind() {
        return Problem.Kind.UNAVAILABLE.exception(
                "request-service is still catching up with the log. Nothing was changed; try again.");
    }

    private static ProblemException noLeader(String partition) {
        return Problem.Kind.UNAVAILABLE.exception(
                partition + " has no leader in Kafka. Nothing was changed; try again.");
    }

    private static ProblemException noKafka() {
        return Problem.Kind.UNAVAILABLE.exception("Kafka does not answer. Nothing was changed; try again.");
    }
}
