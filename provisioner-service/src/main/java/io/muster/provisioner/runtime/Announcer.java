package io.muster.provisioner.runtime;

import io.muster.core.spec.AccountInfo;
import io.muster.core.spec.CloudKind;
import io.muster.messaging.kafka.Letter;
import io.muster.messaging.kafka.Outbox;
import io.muster.messaging.kafka.Relay;
import io.muster.messaging.kafka.Topic;
import io.muster.messaging.store.Database;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells request-service which accounts there are. Replicas that serve the same cloud must list the same accounts for it. */
@Singleton
class Announcer {
    private final Database database;
    private final Outbox outbox;
    private final Relay relay;
    private final InstantSource clock;
    private @Nullable Set<AccountInfo> announced;

    Announcer(Database database, Outbox outbox, Relay relay, InstantSource clock) {
        this.database = database;
        this.outbox = outbox;
        this.relay = relay;
        this.clock = clock;
    }

    /** Announces the accounts if they have changed, and withdraws the other accounts of the served clouds. */
    void announce(Set<AccountInfo> accounts, Set<CloudKind> served) {
        if (accounts.equals(announced)) {
            return;
        }
        database.run(() -> {
            Set<String> withdrawn = new TreeSet<>(database.query(
                    row -> row.getString(1),
                    "delete from announced_account where cloud = any (?) returning account",
                    Database.column(served, CloudKind::name)));
            accounts.forEach(account -> withdrawn.remove(account.name()));
            database.update(
                    "insert into announced_account select * from unnest(?, ?) on conflict (account) do update set cloud = excluded.cloud",
                    Database.column(accounts, AccountInfo::name),
                    Database.column(accounts, account -> account.cloud().name()));
            outbox.post(Stream.concat(
                            accounts.stream().map(account -> letter(account.name(), account)),
                            withdrawn.stream().map(name -> letter(name, null)))
                    .toList());
        });
        announced = accounts;
        boolean unused = relay.flush(Duration.ofSeconds(5));
    }

    private Letter letter(String name, @Nullable AccountInfo account) {
        return new Letter(
                Topic.ACCOUNTS, name, account, "Account", UUID.randomUUID().toString(), clock.instant());
    }
}
