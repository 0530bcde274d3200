package io.muster.messaging.store;

import io.muster.engine.store.DueSteps;
import java.util.Collection;
import java.util.List;

record PostgresDueSteps(Database database) implements DueSteps {
    @Override
    public void add(Collection<Due> steps) {
        if (!steps.isEmpty()) {
            database.update(
                    "insert into due_step (lane, name) select * from unnest(?, ?)",
                    Database.column(steps, Due::lane),
                    Database.column(steps, Due::name));
        }
    }

    @Override
    public List<String> take(String lane) {
        return database.query(row -> row.getString(1), """
                delete from due_step where id = any (array(
                    select id from due_step where lane = ? order by id limit ? for update skip locked))
                returning name""", lane, BATCH);
    }

    @Override
    public List<String> busy(Collection<String> lanes) {
        return database.query(
                row -> row.getString(1),
                "select wanted from unnest(?) as wanted where exists (select from due_step where lane = wanted)",
                Database.column(lanes));
    }
}
