package io.muster.provisioner.runtime;

import io.muster.core.api.AccountStatus;
import io.muster.core.spec.CloudKind;
import io.muster.core.text.Json;
import io.muster.messaging.kafka.Letter;
import io.muster.messaging.kafka.Outbox;
import io.muster.messaging.kafka.Relay;
import io.muster.messaging.kafka.Topic;
import io.muster.messaging.store.Database;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Tells request-service which accounts there are, and how they do. Replicas that serve one cloud must list the same accounts for it. */
@Singleton
class Announcer {
    private static final Duration PUBLISH_WAIT = Duration.ofSeconds(2);

    private final Database database;
    private final Outbox outbox;
    private final Relay relay;
    private final InstantSource clock;
    private Set<AccountStatus> announced = Set.of();
    private @Nullable Set<String> listed;

    Announcer(Database database, Outbox outbox, Relay relay, InstantSource clock) {
        this.database = database;
        this.outbox = outbox;
        this.relay = relay;
        this.clock = clock;
    }

    /** Announces those of this replica's leased accounts that have changed. */
    void announce(Set<AccountStatus> accounts) {
        List<AccountStatus> changed = accounts.stream()
                .filter(account -> !announced.contains(account))
                .toList();
        if (!changed.isEmpty()) {
            database.run(() -> {
                database.update(
                        """
insert into announced_account select * from unnest(?, ?, ?) order by 1
on conflict (account) do update set cloud = excluded.cloud, status = excluded.status""",
                        Database.column(changed, AccountStatus::name),
                        Database.column(changed, account -> account.cloud().name()),
                        Database.column(changed, Json::write));
                outbox.post(changed.stream()
                        .map(account -> letter(account.name(), account))
                        .toList());
            });
            boolean unused = relay.flush(PUBLISH_WAIT);
        }
        announced = accounts;
    }

    /** Withdraws the served clouds' accounts that the file no longer lists. */
    void keepOnly(Set<String> names, Set<CloudKind> served) {
        if (!names.equals(listed)) {
            database.run(() -> outbox.post(database.query(
                    row -> letter(row.getString(1), null),
                    "delete from announced_account where cloud = any (?) and account <> all (?) returning account",
                    Database.column(served, CloudKind::name),
                    Database.column(names))));
            listed = Set.copyOf(names);
        }
    }

    void restate(@Observes Relay.SentLate late) {
        if (late.topic() == Topic.ACCOUNTS) {
            Map<String, AccountStatus> current = database
                    .query(
                            row -> Json.read(row.getString(1), AccountStatus.class),
                            "select status from announced_account where account = any (?) order by account for update",
                            Database.column(late.keys()))
                    .stream()
                    .collect(Collectors.toMap(AccountStatus::name, Function.identity()));
            outbox.post(late.keys().stream()
                    .map(name -> letter(name, current.get(name)))
                    .toList());
        }
    }

    private Letter letter(String name, @Nullable AccountStatus account) {
        return new Letter(
                Topic.ACCOUNTS,
                name,
                account,
                "AccountStatus",
                UUID.randomUUID().toString(),
                clock.instant());
    }
}
