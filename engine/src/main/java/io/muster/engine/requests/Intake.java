package io.muster.engine.requests;

import static java.util.Objects.requireNonNull;

import io.muster.core.access.Rights;
import io.muster.core.api.AuditSubject;
import io.muster.core.api.Pause;
import io.muster.core.api.Problem;
import io.muster.core.api.ProblemException;
import io.muster.core.api.Receipt;
import io.muster.core.api.Reply;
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
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;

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
    private final JournalWriter journals;
    private final Audit audit;

    /** Ends the transaction of a {@link #rehearse rehearsal}. */
    private static final class RehearsedException extends RuntimeException {}

    Intake(Engine engine, RequestTables tables, Accounts accounts, Vault vault, UpgradeGate gate) {
        this.engine = engine;
        this.tables = tables;
        this.accounts = accounts;
        this.vault = vault;
        progress = engine.progress();
        journals = new JournalWriter(engine, tables, gate);
        audit = new Audit(engine.store(), tables, engine.clock());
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
    public void requireCurrentFor(Request request, Rights rights) {
        // First, since looking for a fleet's names would tell whether it has any.
        rights.check(request);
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
    public <R extends Request> R read(Rights rights, Function<RequestReader, R> reading) {
        Map<String, CloudKind> known = accounts.clouds();
        try {
            return reading.apply(new RequestReader(known, rights::seesAccount, vault));
        } catch (BadInputException e) {
            requireCurrent(Topic.ACCOUNTS);
            Map<String, CloudKind> current = accounts.clouds();
            if (current.equals(known)) {
                throw e;
            }
            return reading.apply(new RequestReader(current, rights::seesAccount, vault));
        }
    }

    RequestReader currentReader() {
        requireCurrent(Topic.ACCOUNTS);
        return new RequestReader(accounts.clouds(), vault);
    }

    public Audit audit() {
        return audit;
    }

    /** The {@code cause} must come from the {@code rights}. A repeat of a request with an id gets its first answer, whatever has become of the precondition. */
    public Reply obey(Request request, Cause cause, Rights rights, Precondition precondition) {
        rights.check(request);
        if (!precondition.equals(Precondition.NONE) && !isForOneMachine(request)) {
            throw Problem.Kind.BAD_REQUEST.exception("`If-Match` and `If-None-Match` are for a write to one machine.");
        }
        BiConsumer<WishWriter, Journal> check = (writer, journal) -> precondition.check(journal);
        String key = cause.idempotencyKey();
        if (key == null) {
            return write(request, cause, rights, false, check);
        }
        String id = requireNonNull(cause.requestId());
        String fingerprint = vault.fingerprint(request.getClass().getSimpleName() + Json.write(request));
        Optional<RequestTables.ObeyedRequest> earlier = tables.claimRequest(key, fingerprint);
        if (earlier.map(RequestTables.ObeyedRequest::fingerprint)
                .filter(other -> !other.equals(fingerprint))
                .isPresent()) {
            throw Problem.Kind.KEY_REUSED.exception("Id " + Texts.quoted(id)
                    + " belongs to an earlier, different request. Send this one with a new id.");
        }
        Reply reply = earlier.map(RequestTables.ObeyedRequest::reply).orElse(null);
        if (reply == null) {
            reply = earlier.isPresent() ? recall(request, cause, rights) : write(request, cause, rights, false, check);
            tables.rememberReply(key, reply);
        }
        return reply;
    }

    /** Ends with the 403 that the request would get, if any, and changes nothing. Unlike the writes, it makes its own transaction. */
    public void rehearse(Request request, Rights rights) {
        if (rights.isUnlimited()) {
            return;
        }
        try {
            engine.store().run(() -> {
                write(request, rights.cause("", null, null), rights, false, (writer, journal) -> {});
                throw new RehearsedException();
            });
        } catch (RehearsedException passed) {
            // It has been rolled back.
        } catch (ProblemException refusal) {
            if (Problem.Kind.FORBIDDEN.is(refusal.problem())) {
                throw refusal;
            }
        }
    }

    /** Takes effect once the account's provisioner has read it. Unlike the other writes, it makes its own transaction. */
    public void pause(String account, boolean paused, String actor, Rights rights) {
        rights.requireUnlimited("Pausing or resuming an account");
        Pause pause = new Pause(accounts.named(account, rights).name(), paused, actor);
        engine.store().run(() -> {
            engine.outbox()
                    .post(List.of(new OutboxMessage(
                            Topic.PAUSES,
                            account,
                            pause,
                            "Pause",
                            engine.ids().get(),
                            engine.clock().instant())));
            audit.acceptedForAccount(actor, paused ? "pause" : "resume", account);
        });
    }

    /** The journals that it is about: those of machines, and the keys of pools. */
    public List<String> names(Request request) {
        return scope(request).names();
    }

    /** {@code check} sees each name first, and may refuse the request. */
    public Reply write(
            Request request, Cause cause, Rights rights, boolean dryRun, BiConsumer<WishWriter, Journal> check) {
        rights.check(request);
        RequestScope scope =
                request instanceof Request.Claim claim ? pools.claim(claim, journals.guard(rights)) : scope(request);
        List<WishWriter.Entry> entries = journals.write(
                scope.checkedBy(check),
                new JournalWriter.Write(cause, rights, request instanceof Request.Apply, dryRun));
        Reply reply = Replies.of(request, cause, entries, engine.clock().instant());
        if (!dryRun) {
            AuditSubject subject = AuditSubject.of(request);
            audit.accepted(
                    cause.actor(),
                    subject.action(),
                    Stream.concat(reply.pools().stream(), reply.machines().stream())
                            .toList(),
                    subject.targets().stream().flatMap(target -> Stream.ofNullable(target.fleet())));
        }
        return reply;
    }

    /** Locks the names, and has {@code action} say what, if anything, becomes of each. */
    List<Receipt> write(
            List<String> names,
            Cause cause,
            Rights rights,
            boolean dryRun,
            BiFunction<WishWriter, Journal, Optional<WishWriter.Entry>> action) {
        return journals
                .write(new RequestScope(names, action), new JournalWriter.Write(cause, rights, false, dryRun))
                .stream()
                .map(WishWriter.Entry::receipt)
                .toList();
    }

    /** The answer to a request that the log shows to have been obeyed, when its first answer is lost. */
    private Reply recall(Request request, Cause cause, Rights rights) {
        List<String> names = request instanceof Request.Claim claim
                ? List.of(pools.claimedBy(claim, requireNonNull(cause.requestId())))
                : names(request);
        return Replies.of(
                request,
                cause,
                journals.write(
                        new RequestScope(names, WishWriter::recall),
                        new JournalWriter.Write(cause, rights, request instanceof Request.Apply, true)),
                engine.clock().instant());
    }

    private boolean isForOneMachine(Request request) {
        List<String> names = request instanceof Request.DestroyFleet ? List.of() : names(request);
        return names.size() == 1 && !PoolNames.isKey(names.get(0));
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
