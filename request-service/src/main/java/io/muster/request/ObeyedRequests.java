package io.muster.request;

import io.muster.core.api.Problem;
import io.muster.core.api.Reply;
import io.muster.core.text.Json;
import io.muster.core.text.Texts;
import io.muster.messaging.runtime.Loop;
import io.muster.messaging.store.Database;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The ids of requests that were obeyed, kept for twice as long as {@code muster.requests} keeps a record. */
@Singleton
class ObeyedRequests {
    private static final int KEPT_DAYS = 14;

    private final Database database;
    private final Loop expiry = new Loop("request-expiry", this::expire);

    /** Both are null for a request that is known only from the log. */
    record Earlier(@Nullable String fingerprint, @Nullable Reply reply) {}

    ObeyedRequests(Database database) {
        this.database = database;
    }

    void start(@Observes StartupEvent start) {
        expiry.start();
    }

    void stop(@Observes ShutdownEvent stop) {
        expiry.stop();
    }

    /** Takes the id, or finds who has. A twin that arrives at the same moment waits here for the first to end. */
    Optional<Earlier> claim(String id, String fingerprint) {
        if (database.update(
                        "insert into obeyed_request (request_id, fingerprint) values (?, ?) on conflict do nothing",
                        id,
                        fingerprint)
                == 1) {
            return Optional.empty();
        }
        Optional<Earlier> earlier = database
                .query(
                        row -> new Earlier(
                                row.getString(1),
                                row.getString(2) == null ? null : Json.read(row.getString(2), Reply.class)),
                        "select fingerprint, reply from obeyed_request where request_id = ?",
                        id)
                .stream()
                .findFirst();
        if (earlier.map(Earlier::fingerprint)
                .filter(other -> !other.equals(fingerprint))
                .isPresent()) {
            throw Problem.Kind.KEY_REUSED.exception("Id " + Texts.quoted(id)
                    + " belongs to an earlier, different request. Send this one with a new id.");
        }
        return earlier;
    }

    void remember(String id, Reply reply) {
        database.update("update obeyed_request set reply = ? where request_id = ?", Json.write(reply), id);
    }

    void foundInLog(Map<String, Instant> times) {
        database.update(
                "insert into obeyed_request (request_id, at) select * from unnest(?, ?::timestamptz[]) on conflict do nothing",
                Database.column(times.keySet()),
                Database.times(times.values(), time -> time));
    }

    private Duration expire() {
        database.run(() ->
                database.update("delete from obeyed_request where at < now() - make_interval(days => ?)", KEPT_DAYS));
        return Duration.ofHours(1);
    }
}
