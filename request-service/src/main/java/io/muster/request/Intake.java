package io.muster.request;

import static java.util.Objects.requireNonNull;

import io.muster.core.api.Problem;
import io.muster.core.api.Receipt;
import io.muster.core.api.Reply;
import io.muster.core.event.Cause;
import io.muster.core.lifecycle.Journal;
import io.muster.core.lifecycle.Machine;
import io.muster.core.spec.Request;
import io.muster.core.spec.RequestReader;
import io.muster.core.spec.Vault;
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
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** Obeys a request, all of it or none. */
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

    /** Makes sure that requests are judged by what their senders have already seen, and that Kafka will take their events. */
    void awaitReady() {
        if (!progress.awaitCaughtUp(CATCH_UP_WAIT)) {
            throw Problem.Kind.UNAVAILABLE.exception(
                    "request-service is still catching up with the log. Nothing was changed; try again.");
        }
        if (!progress.awaitCurrent(Topic.EVENTS, FRESHNESS_WAIT)) {
            throw Problem.Kind.UNAVAILABLE.exception("Kafka does not answer. Nothing was changed; try again.");
        }
    }

    Request read(Function<RequestReader, Request> reading) {
        try {
            return reading.apply(new RequestReader(accounts.clouds(), vault));
        } catch (BadInputException e) {
            // The account may have been announced a moment ago.
            boolean unused = progress.awaitCurrent(Topic.ACCOUNTS, FRESHNESS_WAIT);
            return reading.apply(new RequestReader(accounts.clouds(), vault));
        }
    }

    /** Needs a transaction, which a {@link ProblemException} must roll back. */
    Reply obey(Request request, Cause cause) {
        String id = cause.requestId();
        if (id == null) {
            return Reply.accepted(null, write(request, cause, false));
        }
        String fingerprint = vault.fingerprint(request.getClass().getSimpleName() + Json.write(request));
        Optional<ObeyedRequests.Earlier> earlier = obeyed.claim(id, fingerprint);
        Reply reply = earlier.map(ObeyedRequests.Earlier::reply).orElse(null);
        if (reply == null) {
            reply = Reply.accepted(id, write(request, cause, earlier.isPresent()));
            obeyed.remember(id, reply);
        }
        return reply;
    }

    private List<Receipt> write(Request request, Cause cause, boolean obeyedBefore) {
        Desk desk =
                new Desk(cause, registry.installation(), () -> UUID.randomUUID().toString(), clock.instant());
        Map<String, Function<Journal, Desk.Entry>> actions = actions(request, desk);
        Map<String, Journal> locked = journals.lock(actions.keySet());
        List<Desk.Entry> entries = new ArrayList<>();
        actions.forEach((name, action) -> {
            Journal journal = requireNonNull(locked.get(name));
            if (!(request instanceof Request.DestroyFleet fleet) || isIn(journal, fleet.fleet())) {
                entries.add(obeyedBefore ? desk.recall(journal) : action.apply(journal));
            }
        });
        outbox.write(locked, entries.stream().map(Desk.Entry::journal).toList());
        return entries.stream().map(Desk.Entry::receipt).toList();
    }

    private Map<String, Function<Journal, Desk.Entry>> actions(Request request, Desk desk) {
        Map<String, Function<Journal, Desk.Entry>> actions = new LinkedHashMap<>();
        if (request instanceof Request.Apply apply) {
            apply.machines().forEach(wanted -> actions.put(wanted.name(), journal -> desk.apply(journal, wanted)));
        } else if (request instanceof Request.Retry retry) {
            actions.put(retry.name(), journal -> desk.retry(journal, retry.uid()));
        } else if (request instanceof Request.Destroy destroy) {
            actions.put(destroy.name(), journal -> desk.destroy(journal, destroy.uid()));
        } else if (request instanceof Request.DestroyFleet fleet) {
            registry.members(fleet.fleet()).forEach(name -> actions.put(name, journal -> desk.destroy(journal, null)));
        }
        return actions;
    }

    /** A name may have gone to another fleet since the members were read. */
    private static boolean isIn(Journal journal, String fleet) {
        Machine machine = journal.expected().machine();
        return machine != null && machine.latestOrder().fleet().equals(fleet);
    }
}
