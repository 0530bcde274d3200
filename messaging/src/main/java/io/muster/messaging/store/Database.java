package io.muster.messaging.store;

import io.agroal.api.AgroalDataSource;
import io.muster.core.json.Instants;
import io.muster.messaging.runtime.Threads;
import io.quarkus.narayana.jta.QuarkusTransaction;
import io.quarkus.narayana.jta.TransactionRunner;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import jakarta.transaction.Status;
import jakarta.transaction.Synchronization;
import jakarta.transaction.TransactionSynchronizationRegistry;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.SQLTransientConnectionException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.function.Supplier;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jspecify.annotations.Nullable;

/** Transactions, and plain SQL for what entities cannot say: whole batches, queues, locks and the database's own time. */
@Singleton
public class Database {
    private static final Duration PROMPT = Duration.ofSeconds(5);
    private static final int PROMPT_THREADS = 4;
    private static final int PROMPT_QUEUE = 1024;

    private static final String READ_ONLY = "25006";
    private static final String IS_READ_ONLY = "current_setting('transaction_read_only') = 'on'";
    private static final Instant LATEST = Instant.parse("9999-01-01T00:00:00Z");

    private final ThreadPoolExecutor prompt = new ThreadPoolExecutor(
            PROMPT_THREADS,
            PROMPT_THREADS,
            0,
            TimeUnit.SECONDS,
            new ArrayBlockingQueue<>(PROMPT_QUEUE),
            Threads.named("prompt-query"));
    /**
     * Made in each transaction, since a pooler may give the next another server connection. The timeouts keep a replica that
     * is paused in a transaction from holding its locks against the others.
     */
    private static final String SETTINGS = """
select %s, set_config('search_path', ?, true),
  set_config('idle_in_transaction_session_timeout', '25s', true), set_config('statement_timeout', '40s', true),
  set_config('jit', 'off', true), set_config(?, ?, true)""".formatted(IS_READ_ONLY);

    private final String schema;
    private final AgroalDataSource connections;
    private final TransactionSynchronizationRegistry transactions;
    private final Supplier<TransactionRunner> newTransaction;

    public interface Row<T> {
        T read(ResultSet row) throws SQLException;
    }

    private interface Execution<T> {
        T run(PreparedStatement statement) throws SQLException;
    }

    @Inject
    Database(
            AgroalDataSource connections,
            TransactionSynchronizationRegistry transactions,
            @ConfigProperty(name = "muster.schema") String schema) {
        this(connections, transactions, QuarkusTransaction::requiringNew, schema);
    }

    /** For use outside Quarkus. */
    public Database(
            AgroalDataSource connections,
            TransactionSynchronizationRegistry transactions,
            Supplier<TransactionRunner> newTransaction,
            String schema) {
        this.schema = schema;
        this.connections = connections;
        this.transactions = transactions;
        this.newTransaction = newTransaction;
    }

    /**
     * Plans each statement anew. A prepared statement's plan is otherwise kept until its table is next analyzed, and one
     * that was made for a small table would go on scanning it after a large request has made it a thousand times as large.
     */
    public <T> T call(Callable<T> work) {
        return callWith("plan_cache_mode", "force_custom_plan", work);
    }

    public void run(Runnable work) {
        Object unused = call(Executors.callable(work, true));
    }

    /** The engine's statements are too frequent to plan anew. They find rows by key, so their kept plans may not scan. */
    <T> T callByIndex(Callable<T> work) {
        return callWith("enable_seqscan", "off", work);
    }

    /** Runs {@code work} in the caller's transaction, or in a new one if there is none. */
    <T> T inTransaction(Supplier<T> work) {
        return transactions.getTransactionStatus() == Status.STATUS_NO_TRANSACTION
                ? callByIndex(work::get)
                : work.get();
    }

    /**
     * For one read that waits for no lock. A server that hangs would keep the caller for the whole socket timeout, which has
     * to be long enough for any statement.
     */
    <T> T callPromptly(Callable<T> read) {
        FutureTask<T> answer = new FutureTask<>(read);
        try {
            prompt.execute(answer);
            return answer.get(PROMPT.toMillis(), TimeUnit.MILLISECONDS);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException failure ? failure : new IllegalStateException(e.getCause());
        } catch (TimeoutException | RejectedExecutionException e) {
            throw new IllegalStateException(new SQLTimeoutException("The database does not answer", e));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        } finally {
            prompt.remove(answer);
        }
    }

    public void afterCommit(Runnable action) {
        transactions.registerInterposedSynchronization(new Synchronization() {
            @Override
            public void beforeCompletion() {}

            @Override
            public void afterCompletion(int status) {
                if (status == Status.STATUS_COMMITTED) {
                    action.run();
                }
            }
        });
    }

    /** Returns how many rows it changed. */
    public int update(String sql, @Nullable Object... parameters) {
        return inTransaction(
                () -> execute(sql, statement -> bound(statement, parameters).executeUpdate()));
    }

    /** Runs the statement with each set of parameters in turn, in one round trip, and says how many rows each changed. */
    public int[] updateEach(String sql, List<Object[]> parameters) {
        return inTransaction(() -> execute(sql, statement -> {
            for (Object[] each : parameters) {
                bound(statement, each).addBatch();
            }
            return statement.executeBatch();
        }));
    }

    public <T> List<T> query(Row<T> reader, String sql, @Nullable Object... parameters) {
        return inTransaction(() -> rows(reader, sql, parameters));
    }

    /**
     * Like {@link #query}, but it begins no transaction, which saves two of three round trips. So the settings may be
     * missing: the statement must name its table with {@link #qualified}, take no lock, and be quick with any plan.
     */
    public <T> List<T> queryAlone(Row<T> reader, String sql, @Nullable Object... parameters) {
        return rows(
                row -> {
                    requirePrimary(row.getBoolean("read_only"));
                    return reader.read(row);
                },
                "select *, " + IS_READ_ONLY + " as read_only from (" + sql + ") as found",
                parameters);
    }

    public String qualified(String table) {
        return schema + "." + table;
    }

    /** One column of many rows as one parameter, for {@code unnest} and {@code any}. */
    public static <T> Object column(Collection<T> rows, Function<T, @Nullable String> value) {
        return rows.stream().map(value).toArray(String[]::new);
    }

    /** To be cast to {@code timestamptz[]}. A time that the database would refuse is cut short, since it must not stop a fold. */
    public static <T> Object times(Collection<T> rows, Function<T, @Nullable Instant> value) {
        return column(rows, row -> {
            Instant time = value.apply(row);
            return time == null
                    ? null
                    : Instants.format(
                            time.isAfter(LATEST) ? LATEST : time.isBefore(Instant.EPOCH) ? Instant.EPOCH : time);
        });
    }

    public static Object column(Collection<String> values) {
        return values.toArray(String[]::new);
    }

    private <T> T callWith(String setting, String value, Callable<T> work) {
        return newTransaction.get().call(() -> {
            requirePrimary(query(row -> row.getBoolean(1), SETTINGS, schema, setting, value)
                    .get(0));
            return work.call();
        });
    }

    /** A primary that has been demoted keeps its connections open. They would give old rows, and fail every write for good. */
    private void requirePrimary(boolean readOnly) {
        if (readOnly) {
            connections.flush(AgroalDataSource.FlushMode.GRACEFUL);
            throw new IllegalStateException(new SQLException("The database is no longer the primary", READ_ONLY));
        }
    }

    private <T> List<T> rows(Row<T> reader, String sql, @Nullable Object[] parameters) {
        return execute(sql, statement -> {
            try (ResultSet rows = bound(statement, parameters).executeQuery()) {
                List<T> results = new ArrayList<>();
                while (rows.next()) {
                    results.add(reader.read(rows));
                }
                return results;
            }
        });
    }

    /** Within a transaction, the pool gives the same connection each time. Outside one, the statement gets its own. */
    private <T> T execute(String sql, Execution<T> execution) {
        try (Connection connection = connect();
                PreparedStatement statement = connection.prepareStatement(sql)) {
            return execution.run(statement);
        } catch (SQLException e) {
            throw new IllegalStateException("The database failed: " + e.getMessage(), e);
        }
    }

    /**
     * The pool passes on whatever went wrong in making a connection, such as a password file that cannot be read. Only an
     * {@code SQLException} counts as an outage. Anything else would be blamed on the event at hand, and freeze its machine.
     */
    private Connection connect() throws SQLException {
        try {
            return connections.getConnection();
        } catch (RuntimeException e) {
            throw new SQLTransientConnectionException(e.getMessage(), e);
        }
    }

    private static PreparedStatement bound(PreparedStatement statement, @Nullable Object[] parameters)
            throws SQLException {
        for (int i = 0; i < parameters.length; i++) {
            statement.setObject(i + 1, parameters[i]);
        }
        return statement;
    }
}
