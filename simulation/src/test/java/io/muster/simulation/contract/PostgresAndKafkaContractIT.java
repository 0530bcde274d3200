package io.muster.simulation.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.arjuna.ats.arjuna.common.arjPropertyManager;
import com.arjuna.ats.internal.jta.transaction.arjunacore.TransactionManagerImple;
import com.arjuna.ats.internal.jta.transaction.arjunacore.TransactionSynchronizationRegistryImple;
import io.agroal.api.AgroalDataSource;
import io.agroal.api.AgroalPoolInterceptor;
import io.agroal.api.configuration.supplier.AgroalDataSourceConfigurationSupplier;
import io.agroal.api.security.NamePrincipal;
import io.agroal.api.security.SimplePassword;
import io.agroal.narayana.NarayanaTransactionIntegration;
import io.muster.core.lifecycle.Journal;
import io.muster.engine.log.Log;
import io.muster.engine.log.OutgoingRecord;
import io.muster.engine.log.Partition;
import io.muster.engine.log.Topic;
import io.muster.engine.pools.PoolMembers;
import io.muster.engine.store.Offsets;
import io.muster.engine.store.Store;
import io.muster.messaging.kafka.KafkaLog;
import io.muster.messaging.store.Database;
import io.muster.messaging.store.PostgresPoolMembers;
import io.muster.messaging.store.PostgresStore;
import io.muster.stack.LocalStack;
import io.muster.stack.Stores;
import io.quarkus.narayana.jta.TransactionRunner;
import jakarta.transaction.Transaction;
import jakarta.transaction.TransactionManager;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import org.apache.commons.lang3.function.Failable;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** The production store and log, on the servers that {@code muster up} runs. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class PostgresAndKafkaContractIT extends StoreAndLogContract {
    /** The one whose database has every table of a store. */
    private static final String SERVICE = "provisioner";

    private Stores servers;
    private AgroalDataSource connections;
    private Database database;
    private Store store;
    private KafkaLog log;

    @BeforeAll
    void start() throws Exception {
        Path home = Files.createTempDirectory(Path.of("target"), "home-").toAbsolutePath();
        servers = Stores.start(home, LocalStack.freePort());
        // By default the role's name is on the search path, which would hide a statement that fails to name the schema.
        String url = servers.databaseUrl(SERVICE) + "?currentSchema=public";
        String password = servers.databasePassword(SERVICE);
        Flyway.configure()
                .dataSource(url, SERVICE, password)
                .schemas(SERVICE)
                .locations("db/migration", "filesystem:../provisioner-service/src/main/resources/db/migration")
                .load()
                .migrate();

        arjPropertyManager.getCoordinatorEnvironmentBean().setTransactionStatusManagerEnable(false);
        TransactionManager transactions = new TransactionManagerImple();
        var registry = new TransactionSynchronizationRegistryImple();
        connections = AgroalDataSource.from(new AgroalDataSourceConfigurationSupplier()
                .connectionPoolConfiguration(pool -> pool.maxSize(4)
                        .transactionIntegration(new NarayanaTransactionIntegration(transactions, registry))
                        .connectionFactoryConfiguration(factory -> factory.jdbcUrl(url)
                                .principal(new NamePrincipal(SERVICE))
                                .credential(new SimplePassword(password)))));
        database = new Database(connections, registry, () -> new NewTransaction(transactions), SERVICE);
        store = new PostgresStore(database);

        Map<String, Object> kafka = Map.of("bootstrap.servers", servers.kafkaAddress());
        try (Admin admin = Admin.create(kafka)) {
            admin.createTopics(Stream.of(Topic.values())
                            .map(topic -> new NewTopic(topic.id(), topic.partitions(), (short) 1))
                            .toList())
                    .all()
                    .get();
        }
        log = new KafkaLog(kafka);
        await().ignoreExceptions()
                .until(() -> log.endOffsets(Topic.EVENTS, Duration.ofSeconds(4)).size() == Topic.EVENTS.partitions());
    }

    @AfterAll
    void stop() throws Exception {
        try {
            log.close();
            connections.close();
        } finally {
            servers.close();
        }
    }

    @Override
    Store store() {
        return store;
    }

    @Override
    Log log() {
        return log;
    }

    @Override
    PoolMembers poolMembers() {
        return new PostgresPoolMembers(database);
    }

    @Test
    void aJournalThatOnlyALaterReleaseCanReadIsMarkedAndNeverOverwritten() {
        database.update(
                "insert into journal values ('later', ?)", "{\"name\":\"later\",\"seen\":{\"pool-service\":7}}");

        store.run(() -> {
            Journal journal = store.journals().lock(List.of("later")).get("later");
            assertThat(journal.frozen()).isNotNull();
            store.journals().save(List.of(journal));
        });

        assertThat(store.call(store.journals()::needingRefold)).contains("later");
        assertThat(database.query(row -> row.getString(1), "delete from journal where name = 'later' returning state")
                        .get(0))
                .contains("pool-service");
    }

    @Test
    void aNameThatAnotherReplicaHasPurgedIsLockedAllTheSame() {
        store.run(() -> store.journals().save(List.of(Journal.empty("purged").freeze("a test", 0))));
        database.update("delete from journal where name = 'purged'");

        store.run(() -> {
            assertThat(store.journals().lock(List.of("purged")).values()).containsExactly(Journal.empty("purged"));
            assertThat(database.update("delete from journal where name = 'purged'"))
                    .as("the rows made to be locked")
                    .isOne();
        });
    }

    @Test
    void anyFailureToGetAConnectionIsAnOutageAndNoFaultOfTheEventAtHand() {
        AgroalPoolInterceptor fault = new AgroalPoolInterceptor() {
            @Override
            public void onConnectionAcquire(Connection connection) {
                throw new IllegalArgumentException("The password file cannot be read");
            }
        };

        assertOutage(fault, () -> store.call(store.journals()::needingRefold), "The password file cannot be read");
    }

    @Test
    void aDemotedPrimaryIsAnOutageEvenForAReadOutsideATransaction() {
        Partition partition = Partition.of("demoted", 0);
        store.run(() -> store.offsets().advance(List.of(new Offsets.Move(partition, 0, 1))));
        AgroalPoolInterceptor fault = new AgroalPoolInterceptor() {
            @Override
            public void onConnectionAcquire(Connection connection) {
                setReadOnly(connection, "on");
            }

            @Override
            public void onConnectionReturn(Connection connection) {
                setReadOnly(connection, "off");
            }
        };

        assertOutage(fault, () -> store.offsets().at(partition), "The database is no longer the primary");
    }

    @Test
    void aSendDoesNotWaitForRecordsThatMightFollow() {
        OutgoingRecord record = record(Topic.STATUS, "prompt", new byte[1]);
        Duration producersLongestHold = Duration.ofMillis(200);

        assertThat(quickest(() -> log.send(record))).isLessThan(producersLongestHold.dividedBy(2));
        assertThat(quickest(() -> log.sendAll(List.of(record, record)))).isLessThan(producersLongestHold.dividedBy(2));
    }

    private void assertOutage(AgroalPoolInterceptor fault, Runnable read, String cause) {
        connections.setPoolInterceptors(List.of(fault));
        try {
            assertThatThrownBy(read::run).hasRootCauseMessage(cause).matches(store::isOutage);
        } finally {
            connections.setPoolInterceptors(List.of());
        }
    }

    /** Of many tries, so that a busy host does not count. */
    private static Duration quickest(Runnable send) {
        return Stream.generate(() -> {
                    long start = System.nanoTime();
                    send.run();
                    return Duration.ofNanos(System.nanoTime() - start);
                })
                .limit(30)
                .min(Duration::compareTo)
                .orElseThrow();
    }

    private static void setReadOnly(Connection connection, String value) {
        Failable.run(() -> {
            try (Statement statement = connection.createStatement()) {
                statement.execute("set default_transaction_read_only = " + value);
            }
        });
    }

    /** What Quarkus gives a service. */
    private record NewTransaction(TransactionManager manager) implements TransactionRunner {
        @Override
        public void run(Runnable work) {
            Object unused = call(Executors.callable(work));
        }

        @Override
        public <T> T call(Callable<T> work) {
            return Failable.get(() -> {
                Transaction outer = manager.suspend();
                try {
                    manager.begin();
                    T result = work.call();
                    manager.commit();
                    return result;
                } finally {
                    if (manager.getTransaction() != null) {
                        manager.rollback();
                    }
                    if (outer != null) {
                        manager.resume(outer);
                    }
                }
            });
        }
    }
}
