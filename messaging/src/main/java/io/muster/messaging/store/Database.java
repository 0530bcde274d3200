package io.muster.messaging.store;

import io.quarkus.narayana.jta.QuarkusTransaction;
import jakarta.inject.Singleton;
import jakarta.transaction.Status;
import jakarta.transaction.Synchronization;
import jakarta.transaction.TransactionSynchronizationRegistry;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.stream.Stream;
import org.hibernate.Session;
import org.jspecify.annotations.Nullable;

/** Transactions, and plain SQL for what entities cannot say: upserts, queues, locks and the database's own time. */
@Singleton
public class Database {
    private static final Duration PROMPT = Duration.ofSeconds(5);
    private static final int PROMPT_THREADS = 4;
    private static final int PROMPT_QUEUE = 1024;
    private static final int MAX_CAUSES = 10;
    private static final String UNDEFINED_TABLE = "42P01";

    private final ThreadPoolExecutor prompt = new ThreadPoolExecutor(
            PROMPT_THREADS, PROMPT_THREADS, 0, TimeUnit.SECONDS, new ArrayBlockingQueue<>(PROMPT_QUEUE), job -> {
                Thread thread = new Thread(job, "prompt-query");
                thread.setDaemon(true);
                return thread;
            });
    private final Session session;
    private final TransactionSynchronizationRegistry transactions;

    public interface Row<T> {
        T read(ResultSet row) throws SQLException;
    }

    Database(Session session, TransactionSynchronizationRegistry transactions) {
        this.session = session;
        this.transactions = transactions;
    }

    public <T> T call(Callable<T> work) {
        return QuarkusTransaction.requiringNew().call(work);
    }

    /**
     * For a read that waits for no lock. A server that hangs would keep the caller for the whole socket timeout, which has
     * to be long enough for any statement.
     */
    public <T> T callPromptly(Callable<T> read) {
        FutureTask<T> answer = new FutureTask<>(() -> call(read));
        try {
            prompt.execute(answer);
            return answer.get(PROMPT.toMillis(), TimeUnit.MILLISECONDS);
        } catch (ExecutionException e) {
            throw new IllegalStateException("The database failed: " + e.getCause(), e.getCause());
        } catch (TimeoutException | RejectedExecutionException e) {
            throw new IllegalStateException(new SQLTimeoutException("The database does not answer", e));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        } finally {
            prompt.remove(answer);
        }
    }

    public void run(Runnable work) {
        QuarkusTransaction.requiringNew().run(work);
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

    public static boolean lacksTable(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .limit(MAX_CAUSES)
                .anyMatch(cause -> cause instanceof SQLException sql && UNDEFINED_TABLE.equals(sql.getSQLState()));
    }

    /** Returns how many rows it changed. */
    public int update(String sql, @Nullable Object... parameters) {
        return session.doReturningWork(connection -> {
            try (PreparedStatement statement = prepare(connection, sql, parameters)) {
                return statement.executeUpdate();
            }
        });
    }

    public <T> List<T> query(Row<T> reader, String sql, @Nullable Object... parameters) {
        return session.doReturningWork(connection -> {
            try (PreparedStatement statement = prepare(connection, sql, parameters);
                    ResultSet rows = statement.executeQuery()) {
                List<T> results = new ArrayList<>();
                while (rows.next()) {
                    results.add(reader.read(rows));
                }
                return results;
            }
        });
    }

    /** One column of many rows as one parameter, for {@code unnest} and {@code any}. */
    public static <T> Object column(Collection<T> rows, Function<T, @Nullable String> value) {
        return rows.stream().map(value).toArray(String[]::new);
    }

    public static Object column(Collection<String> values) {
        return values.toArray(String[]::new);
    }

    private static PreparedStatement prepare(Connection connection, String sql, @Nullable Object[] parameters)
            throws SQLException {
        PreparedStatement statement = connection.prepareStatement(sql);
        for (int i = 0; i < parameters.length; i++) {
            statement.setObject(i + 1, parameters[i]);
        }
        return statement;
    }
}
