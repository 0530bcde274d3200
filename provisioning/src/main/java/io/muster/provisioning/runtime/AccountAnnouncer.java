package io.muster.provisioning.runtime;

import static java.util.stream.Collectors.toMap;

import io.muster.core.api.AccountStatus;
import io.muster.core.spec.CloudKind;
import io.muster.engine.Engine;
import io.muster.engine.log.Topic;
import io.muster.engine.outbox.OutboxMessage;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Tells request-service which accounts there are, and how they do. Replicas that serve one cloud must list the same accounts for it. */
final class AccountAnnouncer {
    private static final Duration PUBLISH_WAIT = Duration.ofSeconds(2);

    private final Engine engine;
    private final ProvisionerTables tables;
    private Set<AccountStatus> announced = Set.of();
    private @Nullable Set<String> listed;

    AccountAnnouncer(Engine engine, ProvisionerTables tables) {
        this.engine = engine;
        this.tables = tables;
        engine.relay().afterLateSends(Topic.ACCOUNTS, this::restate);
    }

    /** Announces those of this replica's leased accounts that have changed. */
    void announce(List<AccountStatus> accounts) {
        List<AccountStatus> changed = accounts.stream()
                .filter(account -> !announced.contains(account))
                .toList();
        if (!changed.isEmpty()) {
            engine.store().run(() -> {
                tables.saveAnnounced(changed);
                post(changed.stream().map(AccountStatus::name).toList(), changed);
            });
            boolean unused = engine.relay().flush(PUBLISH_WAIT);
        }
        announced = Set.copyOf(accounts);
    }

    /** Withdraws the served clouds' accounts that the file no longer lists. */
    void keepOnly(Set<String> names, Set<CloudKind> served) {
        if (!names.equals(listed)) {
            engine.store().run(() -> post(tables.removeAnnounced(served, names), List.of()));
            listed = Set.copyOf(names);
        }
    }

    private void restate(Set<String> names) {
        post(names, tables.lockAnnounced(names));
    }

    /** A name that is not among the {@code accounts} is withdrawn. */
    private void post(Collection<String> names, List<AccountStatus> accounts) {
        Map<String, AccountStatus> byName = accounts.stream().collect(toMap(AccountStatus::name, Function.identity()));
        engine.outbox()
                .post(names.stream()
                        .map(name -> new OutboxMessage(
                                Topic.ACCOUNTS,
                                name,
                                byName.get(name),
                                "AccountStatus",
                                engine.ids().get(),
                                engine.clock().instant()))
                        .toList());
    }
}
