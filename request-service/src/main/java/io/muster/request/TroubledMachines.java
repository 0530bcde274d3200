package io.muster.request;

import io.muster.core.api.Receipt;
import io.muster.core.api.Replay;
import io.muster.core.event.Cause;
import io.muster.core.lifecycle.Journal;
import io.muster.core.text.Batches;
import io.muster.messaging.Projection;
import io.muster.messaging.store.Database;
import io.muster.web.Caller;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The machines that have an error now, so that a replay need not read all the others. */
@Singleton
class TroubledMachines {
    private static final int PAGE = 1000;

    private final Database database;
    private final Intake intake;

    TroubledMachines(Database database, Intake intake) {
        this.database = database;
        this.intake = intake;
    }

    /** Needs a transaction. */
    void follow(List<Projection.Change> changes) {
        Map<String, Boolean> turned = new TreeMap<>();
        changes.stream()
                .filter(change -> isTroubled(change.before()) != isTroubled(change.after()))
                .forEachOrdered(change -> turned.put(change.after().name(), isTroubled(change.after())));
        if (!turned.isEmpty()) {
            database.update("delete from troubled_machine where name = any (?)", Database.column(turned.keySet()));
            turned.values().removeIf(troubled -> !troubled);
            database.update("insert into troubled_machine select unnest(?)", Database.column(turned.keySet()));
        }
    }

    /** A page to a transaction, so that a large replay does not keep its names locked throughout. */
    List<Receipt> retry(Replay replay, Caller caller) {
        List<String> names = database.call(
                () -> database.query(row -> row.getString(1), "select name from troubled_machine order by name"));
        Cause cause = new Cause(caller.name(), null, null);
        List<Receipt> receipts = new ArrayList<>();
        for (List<String> page : Batches.of(names, PAGE)) {
            receipts.addAll(database.call(
                    () -> intake.write(page, cause, replay.dryRun(), (desk, journal) -> desk.replay(journal, replay))));
        }
        return receipts;
    }

    private static boolean isTroubled(Journal journal) {
        return journal.machine() != null && journal.machine().trouble() != null;
    }
}
