package io.muster.messaging.store;

import jakarta.inject.Singleton;
import java.util.Collection;
import java.util.List;

/**
 * The queue between the fold and a service's workers. The fold only adds names, so it never waits for a cloud, and
 * workers take them only once the service has caught up. All methods need a transaction.
 */
@Singleton
public class DueSteps {
    public static final int BATCH = 1000;

    private final Database database;

    public record Due(String lane, String name) {}

    DueSteps(Database database) {
        this.database = database;
    }

    public void add(Collection<Due> steps) {
        if (!steps.isEmpty()) {
            database.update(
                    "insert into due_step (lane, name) select * from unnest(?, ?)",
                    Database.column(steps, Due::lane),
                    Database.column(steps, Due::name));
        }
    }

    /** Up to {@link #BATCH} names, some perhaps twice. They return to the queue if the transaction fails. */
    public List<String> take(String lane) {
        return database.query(row -> row.getString(1), """
                delete from due_step where id = any (array(
                    select id from due_step where lane = ? order by id limit ? for update skip locked))
                returning name""", lane, BATCH);
    }

    /** Those of the lanes that have steps. */
    public List<String> busy(Collection<String> lanes) {
        return database.query(
                row -> row.getString(1),
                "select wanted from unnest(?) as wanted where exists (select from due_step where lane = wanted)",
                Database.column(lanes));
    }
}
