package io.muster.stack;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.IntStream;

/** Three Kafka brokers, and a PostgreSQL with a synchronous standby, each of those two behind a PgBouncer in transaction mode. */
public final class ReplicatedServers extends HandStarted {
    private static final int FIRST_BROKER = 10;
    private static final int PRIMARY = 6;
    private static final int STANDBY = 7;

    /** How far a PgBouncer's port is from its server's. */
    private static final int TO_POOLER = 2;

    private static final String BROKER = """
process.roles=%1$s
node.id=%2$d
listeners=%3$s
controller.listener.names=CONTROLLER
controller.quorum.voters=1@%4$s
log.dirs=broker-%2$d
auto.create.topics.enable=false
offsets.topic.num.partitions=3
group.initial.rebalance.delay.ms=0
broker.session.timeout.ms=6000
""";

    private static final String POOLER = """
[databases]
* = host=127.0.0.1 port=%d
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = %d
unix_socket_dir =
pool_mode = transaction
default_pool_size = 8
server_round_robin = 1
auth_type = scram-sha-256
auth_file = users.txt
""";

    public ReplicatedServers(Path folder) {
        super(folder);
    }

    public void start() throws IOException, InterruptedException {
        home.create();
        home.generateSecrets();
        for (int id = 1; id <= 3; id++) {
            startBroker(id);
        }
        startPostgres();
    }

    public String kafka() {
        return IntStream.range(0, 3)
                .mapToObj(i -> Ports.address(port(FIRST_BROKER + i)))
                .collect(joining(","));
    }

    /** Names both poolers, as a URL for failover names every server. */
    public String database(String name) {
        return "jdbc:postgresql://%s,%s/%s"
                .formatted(Ports.address(port(PRIMARY + TO_POOLER)), Ports.address(port(STANDBY + TO_POOLER)), name);
    }

    /** Broker 1 is the controller too. One whose data is gone starts empty. */
    public void startBroker(int id) throws IOException, InterruptedException {
        String controller = Ports.address(ports.kafkaController());
        String listeners = "PLAINTEXT://" + Ports.address(port(FIRST_BROKER + id - 1))
                + (id == 1 ? ",CONTROLLER://" + controller : "");
        Path settings = write(
                "broker-" + id + ".properties",
                BROKER.formatted(id == 1 ? "broker,controller" : "broker", id, listeners, controller));
        if (!Files.exists(home.root().resolve("broker-" + id))) {
            kafkaJvm()
                    .with(
                            "kafka.tools.StorageTool",
                            "format",
                            "--cluster-id=cmVwbGljYXRlZC1rYWZrYQ",
                            "--config=" + settings)
                    .run("formatting Kafka's storage", home.root(), home.log("broker-" + id), "");
        }
        run("broker-" + id, kafkaJvm().with("kafka.Kafka", settings.toString()));
    }

    public void removeDataOfBroker(int id) throws IOException {
        PrivateFiles.deleteTree(home.root().resolve("broker-" + id));
    }

    /** The old primary stays up and keeps its connections, but takes no more writes, as after a planned switchover. */
    public void promoteStandby() throws SQLException, IOException {
        // Services try the standby too early. Its pooler then tells every later client that it is still a standby.
        for (Service service : Service.values()) {
            String url = "jdbc:postgresql://" + Ports.address(port(STANDBY + TO_POOLER)) + "/" + service.database();
            DriverManager.getConnection(url, service.database(), password(service.database()))
                    .close();
        }
        asSuperuser(PRIMARY, "alter system set default_transaction_read_only = on", "select pg_reload_conf()");
        asSuperuser(STANDBY, "select pg_promote()");
    }

    /** The first column of the last statement's first row. */
    public String onStandby(String sql) throws SQLException, IOException {
        return asSuperuser(STANDBY, sql);
    }

    private void startPostgres() throws IOException, InterruptedException {
        Command asOrdinaryUser = OrdinaryUser.prefix(home);
        Command postgres = new Postgres(installation, home, ports, asOrdinaryUser).prepare();
        Path copy = home.postgres().resolve("standby");
        Command.of(List.of("cp", "-a", home.postgres().resolve("data").toString(), copy.toString()))
                .run("copying the database", home.root(), home.log("standby"), "");
        Files.createFile(copy.resolve("standby.signal"));
        run("primary", postgres.with("--synchronous_standby_names=*"));
        run(
                "standby",
                postgres.with(
                        "-D",
                        copy.toString(),
                        "--port=" + port(STANDBY),
                        "--primary_conninfo=host=127.0.0.1 port=%d user=postgres password=%s"
                                .formatted(port(PRIMARY), password(Postgres.SUPERUSER))));

        StringBuilder users = new StringBuilder();
        for (Service service : Service.values()) {
            users.append("\"%s\" \"%s\"%n".formatted(service.database(), password(service.database())));
        }
        write("users.txt", users.toString());
        for (int server : List.of(PRIMARY, STANDBY)) {
            Path settings =
                    write("pgbouncer-" + server + ".ini", POOLER.formatted(port(server), port(server + TO_POOLER)));
            run(
                    "pgbouncer-" + server,
                    asOrdinaryUser.with(System.getProperty("pgbouncer", "/usr/sbin/pgbouncer"), settings.toString()));
        }
    }

    private String asSuperuser(int server, String... statements) throws SQLException, IOException {
        String url = "jdbc:postgresql://" + Ports.address(port(server)) + "/postgres";
        try (Connection connection =
                        DriverManager.getConnection(url, Postgres.SUPERUSER, password(Postgres.SUPERUSER));
                Statement statement = connection.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql);
            }
            ResultSet rows = statement.getResultSet();
            return rows.next() ? rows.getString(1) : "";
        }
    }

    private String password(String role) throws IOException {
        return Files.readString(home.passwordFile(role)).strip();
    }
}
