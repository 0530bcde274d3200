package io.muster.provisioner;

import io.muster.messaging.runtime.ThreadLoop;
import io.muster.messaging.store.Database;
import io.quarkus.runtime.ShutdownEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Collection;
import java.util.function.Consumer;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.PGNotification;

/** Tells the other replicas that an account has due steps. A notification can be lost, and then the dispatcher's next round finds them. */
@Singleton
class WakeUpNotifier {
    private static final int LISTEN_MILLIS = 30_000;

    private final Database database;
    private final DataSource connections;
    private volatile @Nullable Connection listening;
    private volatile boolean stopping;

    WakeUpNotifier(Database database, DataSource connections) {
        this.database = database;
        this.connections = connections;
    }

    /** It is sent when the caller's transaction commits. */
    void send(Collection<String> accounts) {
        if (!accounts.isEmpty()) {
            database.query(
                    row -> true,
                    "select pg_notify('muster_due_steps', account) from unnest(?) as account",
                    Database.column(accounts));
        }
    }

    /** From now on, tells {@code listener} of each account that any replica names. */
    void listen(Consumer<String> listener) {
        new ThreadLoop("wake-ups", () -> {
                    try {
                        if (isPooled()) {
                            return Duration.ofHours(1);
                        }
                        hear(listener);
                    } catch (SQLException e) {
                        if (!stopping) {
                            throw new IllegalStateException(e);
                        }
                    }
                    return stopping ? Duration.ofDays(1) : Duration.ZERO;
                })
                .start();
    }

    void stop(@Observes ShutdownEvent stop) throws SQLException {
        stopping = true;
        Connection connection = listening;
        if (connection != null) {
            connection.abort(Runnable::run);
        }
    }

    /** A pooler makes up the process id that it tells a client. It would pass notifications to whoever has the server connection next. */
    private boolean isPooled() throws SQLException {
        try (Connection connection = connections.getConnection();
                Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery("select pg_backend_pid()")) {
            return row.next()
                    && row.getInt(1) != connection.unwrap(PGConnection.class).getBackendPID();
        }
    }

    private void hear(Consumer<String> listener) throws SQLException {
        try (Connection connection = connections.getConnection();
                Statement statement = connection.createStatement()) {
            listening = connection.unwrap(Connection.class);
            while (!stopping) {
                // Said again each time, which shows whether the server is still there.
                statement.execute("listen muster_due_steps");
                for (PGNotification notification :
                        connection.unwrap(PGConnection.class).getNotifications(LISTEN_MILLIS)) {
                    listener.accept(notification.getParameter());
                }
            }
        }
    }
}
