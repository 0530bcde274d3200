package io.muster.messaging.store;

import static java.util.Objects.requireNonNull;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;
import org.jspecify.annotations.Nullable;
import org.postgresql.Driver;
import org.postgresql.PGProperty;
import org.postgresql.util.PSQLState;

/**
 * PostgreSQL's driver, which also finds a promoted standby behind PgBouncer. The driver refuses a server that says at login
 * that it is a standby, and PgBouncer repeats to each client what the server said at the first login, even after a promotion.
 */
public final class WritableServerDriver extends Driver {
    @Override
    public @Nullable Connection connect(String url, @Nullable Properties info) throws SQLException {
        try {
            return super.connect(url, info);
        } catch (SQLException noPrimary) {
            if (!PSQLState.CONNECTION_UNABLE_TO_CONNECT.getState().equals(noPrimary.getSQLState())) {
                throw noPrimary;
            }
            return askEachServer(url, info, noPrimary);
        }
    }

    private Connection askEachServer(String url, @Nullable Properties info, SQLException noPrimary)
            throws SQLException {
        Properties settings = parseURL(url, info);
        if (settings == null) {
            throw noPrimary;
        }
        String[] hosts =
                requireNonNull(PGProperty.PG_HOST.getOrDefault(settings)).split(",", -1);
        String[] ports =
                requireNonNull(PGProperty.PG_PORT.getOrDefault(settings)).split(",", -1);
        PGProperty.TARGET_SERVER_TYPE.set(settings, "any");
        for (int i = 0; i < hosts.length; i++) {
            PGProperty.PG_HOST.set(settings, hosts[i]);
            PGProperty.PG_PORT.set(settings, ports[i]);
            try {
                return ifWritable(requireNonNull(super.connect("jdbc:postgresql://", settings)));
            } catch (SQLException e) {
                noPrimary.addSuppressed(e);
            }
        }
        throw noPrimary;
    }

    private static Connection ifWritable(Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet readOnly = statement.executeQuery("show transaction_read_only")) {
            if (!readOnly.next() || readOnly.getBoolean(1)) {
                throw new SQLException("The server is read-only");
            }
        } catch (SQLException e) {
            connection.close();
            throw e;
        }
        return connection;
    }
}
