package io.muster.stack;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** One PostgreSQL server, with a role and a database for each service. */
final class Postgres implements Program {
    static final String SUPERUSER = "postgres";

    private static final int STATUS_LINE = 7;

    private final StackHome home;
    private final int port;
    private final Path archive;
    private final Command asOrdinaryUser;

    Postgres(Installation installation, StackHome home, Ports ports, Command asOrdinaryUser) {
        this.home = home;
        this.port = ports.postgres();
        this.archive = installation.postgresBinaries();
        this.asOrdinaryUser = asOrdinaryUser;
    }

    /**
     * Kills the backends that outlived their postmaster; while one holds the shared memory, no server can start. Each
     * home has its own copy of the binaries, so a process that runs from it is ours.
     */
    static void killLeftovers(StackHome home) throws IOException, InterruptedException {
        if (!Files.exists(home.postgres())) {
            return;
        }
        String ours = home.postgres().toRealPath() + "/" + PostgresBinaries.FOLDER_PREFIX;
        List<ProcessId> leftovers = ProcessHandle.allProcesses()
                .filter(process -> process.info().command().orElse("").startsWith(ours))
                .map(process -> ProcessId.of(process.pid()))
                .toList();
        for (ProcessId leftover : leftovers) {
            leftover.kill();
        }
    }

    @Override
    public String name() {
        return "postgres";
    }

    @Override
    public StopOrder tier() {
        return StopOrder.POSTGRES;
    }

    @Override
    public Command prepare() throws IOException, InterruptedException {
        killLeftovers(home);
        // The pid in a stale file may by now be another program's, which PostgreSQL would take for a running server.
        Files.deleteIfExists(pidFile());
        Path bin = PostgresBinaries.unpackOnce(archive, home.postgres());
        if (!Files.exists(data())) {
            initialise(bin);
        }
        return tool(bin, "postgres")
                .with("-D", data().toString())
                .with("--listen_addresses=" + Ports.HOST, "--port=" + port, "--unix_socket_directories=")
                .with("--fsync=on", "--synchronous_commit=on", "--max_connections=250", "--shared_buffers=256MB");
    }

    @Override
    public boolean isReady(long pid) {
        try {
            List<String> lines = Files.readAllLines(pidFile());
            return lines.size() > STATUS_LINE
                    && lines.get(0).equals(Long.toString(pid))
                    && lines.get(STATUS_LINE).startsWith("ready");
        } catch (IOException e) {
            return false;
        }
    }

    /** Works in a draft folder, so that an interrupted first start leaves no half-made database to trust. */
    private void initialise(Path bin) throws IOException, InterruptedException {
        Path draft = home.postgres().resolve("data.new");
        PrivateFiles.deleteTree(draft);
        tool(bin, "initdb")
                .with("-D", draft.toString(), "--encoding=UTF8", "--locale=C", "--no-instructions")
                .with("--auth=scram-sha-256", "--username=" + SUPERUSER, "--pwfile=" + home.passwordFile(SUPERUSER))
                .run("initdb", home.root(), home.log(name()), "");
        // A statement that fails is not logged, since it may hold a password.
        tool(bin, "postgres")
                .with("--single", "-D", draft.toString(), "--exit_on_error=on", "--log_min_error_statement=panic")
                .with("postgres")
                .run("creating the databases", home.root(), home.log(name()), rolesAndDatabases());
        Files.move(draft, data(), ATOMIC_MOVE);
    }

    private String rolesAndDatabases() throws IOException {
        StringBuilder sql = new StringBuilder();
        for (Service service : Service.values()) {
            String password =
                    Files.readString(home.passwordFile(service.database())).strip();
            sql.append(
                    "CREATE ROLE %s LOGIN PASSWORD '%s'\n".formatted(service.database(), password.replace("'", "''")));
            createDatabase(service).forEach(statement -> sql.append(statement).append('\n'));
        }
        return sql.toString();
    }

    static List<String> createDatabase(Service service) {
        return List.of(
                "CREATE DATABASE %1$s OWNER %1$s".formatted(service.database()),
                "REVOKE ALL ON DATABASE %s FROM PUBLIC".formatted(service.database()));
    }

    private Command tool(Path bin, String name) {
        return asOrdinaryUser.with(bin.resolve(name).toString()).with(Map.of("LC_ALL", "C"));
    }

    private Path data() {
        return home.postgresData();
    }

    private Path pidFile() {
        return data().resolve("postmaster.pid");
    }
}
