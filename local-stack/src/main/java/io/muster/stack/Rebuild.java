package io.muster.stack;

import java.io.IOException;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Gives a service of a running stack an empty database, which the service then fills from the log. */
public final class Rebuild {
    /** The SQLSTATEs for a database and a table that do not exist. */
    private static final Set<String> ALREADY_GONE = Set.of("3D000", "42P01");

    private final StackHome home;
    private final Service service;
    private final Ports ports;
    private final List<Replica> replicas;

    private Rebuild(StackHome home, Service service, StackOptions options) {
        this.home = home;
        this.service = service;
        ports = options.ports();
        replicas = Replica.all(options).stream()
                .filter(replica -> replica.service() == service)
                .toList();
    }

    public static List<String> services() {
        return Stream.of(Service.values()).map(Service::module).toList();
    }

    /**
     * Returns once every replica of the service has caught up.
     *
     * @param name such as {@code status-service} or {@code status}
     * @param force whether to drop a database that holds records which are not in Kafka yet
     */
    public static void run(StackHome home, String name, boolean force, Consumer<String> steps)
            throws InterruptedException {
        Service service = Stream.of(Service.values())
                .filter(each -> name.equals(each.module()) || name.equals(each.database()))
                .findFirst()
                .orElseThrow(() -> new StackException("name one of the services: " + String.join(", ", services())));
        ProcessList processes = ProcessList.ofLiveSupervisor(home)
                .filter(any -> Files.exists(home.stackFile()))
                .orElseThrow(
                        () -> new StackException(
                                "no stack is running in " + home.root()
                                        + "; docs/guides/recovery.md says how to rebuild one that cannot start, or that runs elsewhere"));
        try {
            new Rebuild(home, service, processes.options()).run(force, steps);
        } catch (IOException e) {
            throw new StackException("cannot rebuild " + service.module(), e);
        } catch (SQLException e) {
            throw new StackException("cannot rebuild " + service.module() + ": " + e.getMessage());
        }
    }

    /** A rebuild that was killed keeps nothing stopped. */
    static boolean keepsStopped(StackHome home, Service service) {
        return PrivateFiles.readJson(home.rebuildFile(service), ProcessId.class)
                .filter(ProcessId::alive)
                .isPresent();
    }

    private void run(boolean force, Consumer<String> steps) throws IOException, SQLException, InterruptedException {
        if (keepsStopped(home, service)) {
            throw new StackException("another `muster rebuild` is at work on " + service.module());
        }
        if (!Probes.accepts(ports.kafka())) {
            throw new StackException("Kafka is down, so there is no log to rebuild from; nothing was changed");
        }
        try (Connection server = connect(Postgres.SUPERUSER);
                Statement statement = server.createStatement()) {
            PrivateFiles.writeJson(
                    home.rebuildFile(service),
                    ProcessId.of(ProcessHandle.current().pid()));
            steps.accept("Stopping " + service.module());
            StopOrder.stopInOrder(processes());
            if (!force) {
                requireAllPublished();
            }
            statement.execute("DROP DATABASE IF EXISTS " + service.database() + " WITH (FORCE)");
            for (String sql : Postgres.createDatabase(service)) {
                statement.execute(sql);
            }
        } finally {
            Files.deleteIfExists(home.rebuildFile(service));
        }
        steps.accept("Reading the log into an empty database");
        if (!Patience.await(Supervisor.START_LIMIT, () -> replicas.stream().allMatch(Replica::isReady))) {
            throw new StackException(service.module() + " has not caught up after " + Supervisor.START_LIMIT.toMinutes()
                    + " minutes, and goes on trying; see " + home.log(service.module()));
        }
    }

    private List<ProcessList.Child> processes() {
        List<String> names = replicas.stream().map(Replica::name).toList();
        return ProcessList.read(home).stream()
                .flatMap(processes -> processes.children().stream())
                .filter(child -> names.contains(child.name()))
                .toList();
    }

    /** The outbox is the one part of a database that the log cannot give back. */
    private void requireAllPublished() throws IOException {
        String doubt;
        try (Connection database = connect(service.database());
                Statement statement = database.createStatement();
                ResultSet count = statement.executeQuery("SELECT count(*) FROM " + service.database() + ".outbox")) {
            if (!count.next() || count.getLong(1) == 0) {
                return;
            }
            doubt = "holds records that are not in Kafka yet (" + count.getLong(1) + ")";
        } catch (SQLException e) {
            if (ALREADY_GONE.contains(String.valueOf(e.getSQLState()))) {
                return;
            }
            doubt = "may hold records that are not in Kafka yet (" + e.getMessage() + ")";
        }
        throw new StackException(service.module() + "'s database " + doubt
                + ", so it was kept; try again once they are published, or give them up with --force");
    }

    private Connection connect(String database) throws IOException, SQLException {
        Properties settings = new Properties();
        settings.setProperty("user", Postgres.SUPERUSER);
        settings.setProperty(
                "password",
                Files.readString(home.passwordFile(Postgres.SUPERUSER)).strip());
        settings.setProperty("loginTimeout", "10");
        settings.setProperty("socketTimeout", "120");
        return DriverManager.getConnection(
                "jdbc:postgresql://" + Ports.address(ports.postgres()) + "/" + database, settings);
    }
}
