package io.muster.provisioner.runtime;

import io.muster.core.lifecycle.Journal;
import io.muster.core.spec.CloudKind;
import io.muster.messaging.Projection;
import io.muster.messaging.store.Database;
import io.muster.provisioner.steps.AccountWorker;
import jakarta.inject.Singleton;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The machines that need a worker, by account. All methods need a transaction. */
@Singleton
class LiveMachines {
    private final Database database;

    LiveMachines(Database database) {
        this.database = database;
    }

    void follow(List<Projection.Change> changes) {
        Map<String, Optional<AccountInfo>> moved = new HashMap<>();
        for (Projection.Change change : changes) {
            Optional<AccountInfo> home = home(change.after());
            if (!home.equals(home(change.before()))) {
                moved.put(change.after().name(), home);
            }
        }
        if (moved.isEmpty()) {
            return;
        }
        database.update("delete from live_machine where name = any (?)", Database.column(moved.keySet()));
        moved.values().removeIf(Optional::isEmpty);
        database.update(
                "insert into live_machine select * from unnest(?, ?, ?)",
                Database.column(moved.keySet()),
                Database.column(moved.values(), home -> home.orElseThrow().name()),
                Database.column(
                        moved.values(), home -> home.orElseThrow().cloud().name()));
    }

    List<String> of(String account) {
        return database.query(
                row -> row.getString(1), "select name from live_machine where account = ? order by name", account);
    }

    /** One index probe for each account, however many machines there are. */
    List<AccountInfo> accounts() {
        return database.query(row -> new AccountInfo(row.getString(1), CloudKind.valueOf(row.getString(2))), """
                with recursive found as (
                    (select account, cloud from live_machine order by account limit 1)
                    union all
                    select next.* from found, lateral (
                        select account, cloud from live_machine where account > found.account order by account limit 1) next)
                select * from found""");
    }

    private static Optional<AccountInfo> home(Journal journal) {
        return Optional.ofNullable(journal.machine())
                .filter(AccountWorker::isLive)
                .map(machine ->
                        new AccountInfo(machine.account(), machine.activeSpec().cloud()));
    }
}
