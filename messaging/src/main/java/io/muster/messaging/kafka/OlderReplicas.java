package io.muster.messaging.kafka;

import static java.util.Objects.requireNonNull;

import io.muster.engine.log.LogUnavailableException;
import io.muster.engine.requests.UpgradeGate;
import io.muster.engine.runtime.Loop;
import io.muster.messaging.runtime.ThreadLoop;
import io.muster.messaging.store.Database;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.apache.kafka.clients.admin.MemberDescription;
import org.apache.kafka.common.errors.AuthorizationException;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** After an upgrade from release 0.1.0, watches some services' consumer groups until only replicas of this release are in them. */
public final class OlderReplicas implements UpgradeGate {
    private static final Logger LOG = Logger.getLogger(OlderReplicas.class);
    private static final String CLIENT_ID_PREFIX = "muster-2-";
    private static final Duration BETWEEN_LOOKS = Duration.ofSeconds(1);

    /** Longer than a group keeps a member that has died. */
    private static final Duration SETTLING = Duration.ofSeconds(20);

    private final KafkaLog broker;
    private final Database database;
    private final InstantSource clock;
    private final List<String> services;
    private final Runnable onceGone;
    private final Loop loop = new ThreadLoop("older-replicas", this::look);
    private final Instant started;
    private volatile @Nullable Wait waiting;

    /** {@code onceGone} runs in the transaction that notes it, to fill in what those replicas did not know to store. */
    public OlderReplicas(
            KafkaLog broker, Database database, InstantSource clock, List<String> services, Runnable onceGone) {
        this.broker = broker;
        this.database = database;
        this.clock = clock;
        this.services = services;
        this.onceGone = onceGone;
        started = clock.instant();
        waiting = isNoted() ? null : new Wait("this replica is still starting", true);
    }

    public void start() {
        if (waiting != null) {
            loop.start();
        }
    }

    public void stop() {
        loop.stop();
    }

    @Override
    public Optional<Wait> waitsFor() {
        return Optional.ofNullable(waiting);
    }

    private Duration look() {
        if (waiting == null || isNoted()) {
            waiting = null;
            return Duration.ofDays(1);
        }
        Optional<String> why = services.stream()
                .flatMap(service -> whyNotUpgraded(service).stream())
                .findFirst();
        if (why.isPresent()) {
            waiting = new Wait(why.get(), clock.instant().isBefore(started.plus(SETTLING)));
            return BETWEEN_LOOKS;
        }
        database.run(() -> {
            if (database.update("delete from older_release") > 0) {
                onceGone.run();
            }
        });
        LOG.info("The last replica of release 0.1.0 has gone");
        return Duration.ZERO;
    }

    private boolean isNoted() {
        return database.query(row -> true, "select from older_release").isEmpty();
    }

    /** A service that is down may come back as the older release. */
    private Optional<String> whyNotUpgraded(String service) {
        String group = "muster." + service + ".events";
        try {
            Collection<MemberDescription> members = requireNonNull(KafkaLog.await(
                                    broker.admin()
                                            .describeConsumerGroups(List.of(group))
                                            .all(),
                                    KafkaLog.CALL_TIMEOUT)
                            .get(group))
                    .members();
            if (members.isEmpty()) {
                return Optional.of(service + " has not been seen running this release");
            }
            return members.stream().allMatch(member -> member.clientId().startsWith(CLIENT_ID_PREFIX))
                    ? Optional.empty()
                    : Optional.of(service + " still has a replica of 0.1.0");
        } catch (LogUnavailableException e) {
            return Optional.of(
                    e.getCause() instanceof AuthorizationException
                            ? "Kafka does not let this service describe the group " + group
                            : "Kafka does not say who is in the group " + group);
        }
    }
}
