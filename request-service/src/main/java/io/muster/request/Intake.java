package io.muster.request;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import io.muster.core.api.Problem;
import io.muster.core.api.ProblemException;
import io.muster.core.api.Receipt;
import io.muster.core.api.Reply;
import io.muster.core.desk.Desk;
import io.muster.core.event.Cause;
import io.muster.core.lifecycle.Journal;
import io.muster.core.spec.CloudKind;
import io.muster.core.spec.Request;
import io.muster.core.spec.RequestReader;
import io.muster.core.spec.Vault;
import io.muster.core.spec.WhenBusy;
import io.muster.core.text.BadInputException;
import io.muster.core.text.Json;
import io.muster.messaging.kafka.Outbox;
import io.muster.messaging.kafka.Progress;
import io.muster.messaging.kafka.Topic;
import io.muster.messaging.runtime.SecretFiles;
import io.muster.messaging.store.Journals;
import jakarta.inject.Singleton;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** Obeys a request, all of it or none. Whatever writes needs a transaction, which a {@link ProblemException} must roll back. */
@Singleton
class Intake {
    private static final Duration CATCH_UP_WAIT = Duration.ofSeconds(5);
    private static final Duration FRESHNESS_WAIT = Duration.ofSeconds(3);

    private final Journals journals;
    private final Outbox outbox;
    private final Progress progress;
    private final Accounts accounts;
    private final Registry registry;
    private final ObeyedRequests obeyed;
    private final InstantSource clock;
    private final Vault vault;

    Intake(
            Journals journals,
            Outbox outbox,
            Progress progress,
            Accounts accounts,
            Registry registry,
            ObeyedRequests obeyed,
            InstantSource clock,
            @ConfigProperty(name = "muster.key-file") Path keyFile) {
        this.journals = journals;
        this.outbox = outbox;
        this.progress = progress;
        this.accounts = accounts;
        this.registry = registry;
        this.obeyed = obeyed;
        this.clock = clock;
        vault = new Vault(SecretFiles.read(keyFile, "MUSTER_KEY_FILE"));
    }

    /**
     * Makes sure that Kafka will take a request's events. The journals have every earlier wish whether or not the log
     * does, so a request that is judged by wishes alone may go on while this service is behind the provisioners' reports.
     */
    void awaitReady() {
        if (!progress.awaitCaughtUp(Topic.EVENTS, CATCH_UP_WAIT)
                || !progress.awaitCaughtUp(Topic.ACCOUNTS, CATCH_UP_WAIT)) {
            throw behind();
        }
        if (progress.awaitCurrent(Topic.EVENTS, FRESHNESS_WAIT) == Progress.Freshness.UNKNOWN) {
            throw noKafka();
        }
    }

    /** For an answer that rests on what the topic holds, and would be wrong if the database lagged behind it. */
    void requireCurrent(Topic topic) {
        switch (progress.awaitCurrent(topic, CATCH_UP_WAIT)) {
            case CURRENT -> {}
            case BEHIND -> throw behind();
            case PARTLY_CURRENT -> throw noLeader("A partition");
            case UNKNOWN -> throw noKafka();
        }
    }

    /** Whether a retry, or an apply of a machine that may have been skipped, changes anything depends on its phase. */
    void requireCurrentFor(Request request) {
        progress.firstWithoutALeader(names(request)).ifPresent(name -> {
            throw noLeader("The partition for `" + name + "`");
        });
        if (request instanceof Request.Retry
                || (request instanceof Request.Apply apply
                        && apply.machines().stream()
                                .anyMatch(each -> each.spec().whenBusy() == WhenBusy.SKIP))) {
            switch (progress.awaitCurrent(Topic.EVENTS, CATCH_UP_WAIT)) {
                case CURRENT, PARTLY_CURRENT -> {}
                case BEHIND -> throw behind();
                case UNKNOWN -> throw noKafka();
            }
        }
    }

    /** A refusal stands only if it was made with every account known, even one that was announced a moment ago. */
    <R extends Request> R read(Function<RequestReader, R> reading) {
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

    Reply obey(Request request, Cause cause) {
        String id = cause.requestId();
        if (id == null) {
            return Reply.accepted(null, write(request, cause, false, (desk, journal) -> {}));
        }
        String fingerprint = vault.fingerprint(request.getClass().getSimpleName() + Json.write(request));
        Optional<ObeyedRequests.Earlier> earlier = obeyed.claim(id, fingerprint);
        Reply reply = earlier.map(ObeyedRequests.Earlier::reply).orElse(null);
        if (reply == null) {
            reply = Reply.accepted(
                    id,
                    earlier.isPresent()
                            ? write(names(request), cause, true, Desk::recall)
                            : write(request, cause, false, (desk, journal) -> {}));
            obeyed.remember(id, reply);
        }
        return reply;
    }

    List<String> names(Request request) {
        if (request instanceof Request.Apply apply) {
            return apply.machines().stream().map(Request.Wanted::name).toList();
        }
        if (request instanceof Request.DestroyFleet fleet) {
            return registry.members(fleet.fleet());
        }
        return List.of(request instanceof Request.Retry retry ? retry.name() : ((Request.Destroy) request).name());
    }

    /** {@code check} sees each name first, and may refuse the request. */
    List<Receipt> write(Request request, Cause cause, boolean dryRun, BiConsumer<Desk, Journal> check) {
        BiFunction<Desk, Journal, Optional<Desk.Entry>> action = action(request);
        return write(names(request), cause, dryRun, (desk, journal) -> {
            check.accept(desk, journal);
            return action.apply(desk, journal);
        });
    }

    /** Locks the names, and has {@code action} say what, if anything, becomes of each. */
    List<Receipt> write(
            List<String> names, Cause cause, boolean dryRun, BiFunction<Desk, Journal, Optional<Desk.Entry>> action) {
        Desk desk =
                new Desk(cause, registry.installation(), () -> UUID.randomUUID().toString(), clock.instant());
        Map<String, Journal> locked = journals.lock(names);
        List<Desk.Entry> entries = names.stream()
                .flatMap(name -> action.apply(desk, requireNonNull(locked.get(name))).stream())
                .toList();
        if (!dryRun) {
            outbox.write(locked, entries.stream().map(Desk.Entry::journal).toList());
            // In this transaction, so that a destroy of the fleet knows its machines before the log does.
            registry.enlist(entries.stream()
                    .map(Desk.Entry::receipt)
                    .filter(receipt -> receipt.action() == Receipt.Action.CREATE)
                    .collect(toMap(Receipt::name, Receipt::fleet)));
        }
        return entries.stream().map(Desk.Entry::receipt).toList();
    }

    private static BiFunction<Desk, Journal, Optional<Desk.Entry>> action(Request request) {
        if (request instanceof Request.Apply apply) {
            Map<String, Request.Wanted> wanted =
                    apply.machines().stream().collect(Collectors.toMap(Request.Wanted::name, Function.identity()));
            return (desk, journal) -> {
                Request.Wanted machine = requireNonNull(wanted.get(journal.name()));
                return Optional.of(desk.obey(journal, machine, apply.replace().contains(machine.name())));
            };
        }
        if (request instanceof Request.DestroyFleet fleet) {
            return (desk, journal) -> desk.destroyIfIn(journal, fleet.fleet());
        }
        if (request instanceof Request.Retry retry) {
            return (desk, journal) -> Optional.of(desk.retry(journal, retry.uid()));
        }
        return (desk, journal) -> Optional.of(desk.destroy(journal, ((Request.Destroy) request).uid()));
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
