package io.muster.stack;

import static io.muster.stack.StackClient.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.common.config.ConfigResource;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One stack, with the real Kafka and PostgreSQL. Each test leaves it working. */
class RunningStackIT {
    private static final List<String> notices = new CopyOnWriteArrayList<>();
    private static Installation installation;
    private static LocalStack stack;
    private static StackClient client;

    @BeforeAll
    static void start(@TempDir Path folder) throws Exception {
        installation = StandIn.install(folder);
        stack = LocalStack.start(
                installation,
                new StackHome(folder.resolve("home")),
                StackOptions.simulated(LocalStack.freePort()),
                notices::add);
        client = new StackClient(stack.home());
    }

    @AfterAll
    static void closingLeavesNoProcess() {
        List<ProcessId> processes =
                client.file().pids().values().stream().map(ProcessId::of).toList();
        stack.close();
        assertThat(processes).noneMatch(ProcessId::alive);
    }

    @Test
    void theStackFileNamesEveryProcess() {
        assertThat(client.file().pids())
                .containsOnlyKeys(
                        "kafka",
                        "postgres",
                        "simulator",
                        "request-service",
                        "provisioner-service",
                        "classifier-service",
                        "status-service");
        assertThat(client.file().pids().values())
                .allMatch(pid -> ProcessId.of(pid).alive());
        assertThat(Probes.answersOk(client.file().simulator() + "/health")).isTrue();
    }

    @Test
    void secretsAreClosedToOthersAndInNoCommandLineOrLog() throws Exception {
        StackHome home = stack.home();
        assertThat(Files.getPosixFilePermissions(home.root())).isEqualTo(PosixFilePermissions.fromString("rwx------"));
        StringBuilder visible = new StringBuilder(Files.readString(home.log("postgres")));
        ProcessHandle.current()
                .descendants()
                .forEach(child -> visible.append(child.info().commandLine()));
        assertThat(visible).contains("kafka.Kafka");
        for (Path secret : List.of(home.tokenFile(), home.keyFile(), home.passwordFile("status"))) {
            assertThat(Files.getPosixFilePermissions(secret)).isEqualTo(PosixFilePermissions.fromString("rw-------"));
            assertThat(Files.readString(secret)).hasSize(64);
            assertThat(visible).doesNotContain(Files.readString(secret));
        }
    }

    @Test
    void theCallersOwnSettingsDoNotReachAService() throws Exception {
        assertThat(System.getenv()).as("set in the pom").containsKeys("QUARKUS_HTTP_PORT", "MUSTER_CLOUDS");
        assertThat(client.requestEnvironment())
                .contains("MUSTER_DB_USER=request")
                .noneMatch(line -> line.startsWith("QUARKUS_") || line.startsWith("MUSTER_CLOUDS"));
    }

    @Test
    void postgresIsDurableAndListensOnLoopback() throws Exception {
        assertThat(client.sql("status", "SHOW fsync")).isEqualTo("on");
        assertThat(client.sql("status", "SHOW synchronous_commit")).isEqualTo("on");
        assertThat(client.sql("status", "SHOW listen_addresses")).isEqualTo("127.0.0.1");
    }

    @Test
    void aRoleNeedsItsPasswordAndOpensOnlyItsOwnDatabase() throws Exception {
        client.sql("request", "CREATE SCHEMA request");
        assertThatThrownBy(() -> client.connect("request", "request", "wrong"))
                .hasMessageContaining("password authentication failed");
        assertThatThrownBy(() -> client.connect("request", "status")).hasMessageContaining("permission denied");
    }

    @Test
    void kafkaFlushesEachWriteTakesLargeMessagesAndMakesNoTopicUnasked() throws Exception {
        client.createTopicWith("large", "x".repeat(15 << 20));
        try (Admin admin = client.admin()) {
            var broker = new ConfigResource(ConfigResource.Type.BROKER, "1");
            Config config = admin.describeConfigs(List.of(broker)).all().get().get(broker);
            assertThat(config.get("log.flush.interval.messages").value()).isEqualTo("1");
            assertThat(config.get("auto.create.topics.enable").value()).isEqualTo("false");
        }
    }

    @Test
    void aKilledServiceIsStartedAgain() throws Exception {
        killAndAwaitSuccessor("request-service");
        eventually().until(() -> Probes.answersOk(client.file().url()));
        assertThat(notices).contains("request-service stopped (exit status 137); starting it again");
    }

    @Test
    void aKilledBrokerComesBackWithItsRecords() throws Exception {
        client.createTopicWith("kept", "before the kill");
        killAndAwaitSuccessor("kafka");
        assertThat(client.firstValue("kept")).isEqualTo("before the kill");
    }

    @Test
    void aKilledPostmasterComesBackEvenThoughABusyBackendOutlivedIt() throws Exception {
        client.sql("classifier", "CREATE TABLE kept AS SELECT 'before the kill' AS note");
        try (Connection connection = client.connect("classifier", "classifier");
                Statement statement = connection.createStatement()) {
            FutureTask<Boolean> busy = new FutureTask<>(() -> statement.execute("DO 'BEGIN LOOP END LOOP; END'"));
            new Thread(busy).start();
            eventually()
                    .until(() -> !client.sql("classifier", "SELECT pid FROM pg_stat_activity WHERE query LIKE 'DO%'")
                            .isEmpty());

            killAndAwaitSuccessor("postgres");

            assertThatThrownBy(busy::get).hasCauseInstanceOf(SQLException.class);
        }
        eventually()
                .ignoreExceptions()
                .until(() -> client.sql("classifier", "SELECT note FROM kept"), "before the kill"::equals);
    }

    @Test
    void aSecondStartInTheSameHomeIsRefusedAndHarmsNothing() {
        StackFile before = client.file();
        assertThatThrownBy(() -> LocalStack.start(
                        installation, stack.home(), StackOptions.simulated(LocalStack.freePort()), notices::add))
                .isInstanceOf(AlreadyRunningException.class)
                .hasMessageContaining(before.url());
        assertThat(client.file()).isEqualTo(before);
    }

    private static void killAndAwaitSuccessor(String name) throws InterruptedException {
        long pid = client.file().pids().get(name);
        ProcessId.of(pid).kill();
        eventually().until(() -> client.file().pids().get(name) != pid);
    }
}
