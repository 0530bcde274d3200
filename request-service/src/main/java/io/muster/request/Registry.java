package io.muster.request;

import io.muster.core.api.Problem;
import io.muster.core.text.Texts;
import io.muster.messaging.store.Database;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** The installation's id, and which fleet each name is in. All methods need a transaction. */
@Singleton
class Registry {
    private final Database database;

    Registry(Database database) {
        this.database = database;
    }

    /** Mints the id if the log, with which the service has caught up, holds none. */
    String installation() {
        List<String> known = database.query(row -> row.getString(1), "select id from installation");
        if (!known.isEmpty()) {
            return known.get(0);
        }
        adopt(UUID.randomUUID().toString());
        return installation();
    }

    void adopt(String installation) {
        database.update("insert into installation (id) values (?) on conflict do nothing", installation);
    }

    void enlist(Map<String, String> fleetByName) {
        if (fleetByName.isEmpty()) {
            return;
        }
        database.update(
                "insert into fleet_member select * from unnest(?, ?) on conflict (name) do update set fleet = excluded.fleet where fleet_member.fleet <> excluded.fleet",
                Database.column(fleetByName.keySet()),
                Database.column(fleetByName.values()));
    }

    List<String> members(String fleet) {
        List<String> names = database.query(
                row -> row.getString(1), "select name from fleet_member where fleet = ? order by name", fleet);
        if (names.isEmpty()) {
            throw Problem.Kind.NOT_FOUND.exception("There is no fleet named " + Texts.quoted(fleet) + ".");
        }
        return names;
    }
}
