package io.muster.stack;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The folder that holds all of one stack's data, secrets and logs. */
public record StackHome(Path root) {
    private static final int STICKY_BIT = 1 << 9;

    public StackHome {
        root = root.toAbsolutePath().normalize();
    }

    /** {@code $MUSTER_HOME}, or else {@code ~/.muster}. */
    public static StackHome from(Map<String, String> environment) {
        String named = environment.getOrDefault("MUSTER_HOME", "");
        if (!named.isEmpty()) {
            return new StackHome(Path.of(named));
        }
        return new StackHome(Path.of(environment.getOrDefault("HOME", System.getProperty("user.home")), ".muster"));
    }

    /** Where the stack listens; empty if it is not up. */
    public Optional<StackFile> readStackFile() {
        return PrivateFiles.readJson(stackFile(), StackFile.class);
    }

    public String readToken() {
        try {
            return Files.readString(tokenFile()).strip();
        } catch (IOException e) {
            throw new StackException("cannot read the token", e);
        }
    }

    public Path tokenFile() {
        return root.resolve("token");
    }

    /** The operator's own rules and policy, which need not exist. */
    public Path policyFile() {
        return root.resolve("policy.yaml");
    }

    public Path logs() {
        return root.resolve("logs");
    }

    /** The simulator's state, with the accounts file and the credentials that it writes. */
    public Path simulator() {
        return root.resolve("simulator");
    }

    Path log(String program) {
        return logs().resolve(program + ".log");
    }

    Path stackFile() {
        return root.resolve("stack.json");
    }

    /** What seals the secrets in the log. */
    public Path keyFile() {
        return root.resolve("secrets/key");
    }

    Path passwordFile(String role) {
        return root.resolve("secrets/" + role + ".password");
    }

    Path kafka() {
        return root.resolve("kafka");
    }

    Path postgres() {
        return root.resolve("postgres");
    }

    Path postgresData() {
        return postgres().resolve("data");
    }

    Path lockFile() {
        return root.resolve("run/lock");
    }

    Path processListFile() {
        return root.resolve("run/roster.json");
    }

    Path classLists() {
        return root.resolve("run/classes");
    }

    /** Names the process that is rebuilding the service's database. */
    Path rebuildFile(Service service) {
        return root.resolve("run/rebuild-" + service.database() + ".json");
    }

    /** Makes the folders, and closes the home to other users. */
    void create() {
        try {
            Files.createDirectories(root);
            if (((int) Files.getAttribute(root, "unix:mode") & STICKY_BIT) != 0) {
                throw new StackException(root + " is shared with other users; set MUSTER_HOME to a folder of its own");
            }
            Files.setPosixFilePermissions(root, PosixFilePermissions.fromString("rwx------"));
            for (String folder : List.of("logs", "run/classes", "secrets")) {
                Files.createDirectories(root.resolve(folder));
            }
        } catch (IOException e) {
            throw new StackException("cannot keep the stack's data in " + root, e);
        }
    }

    void generateSecrets() throws IOException {
        PrivateFiles.generateSecretIfAbsent(tokenFile());
        PrivateFiles.generateSecretIfAbsent(keyFile());
        PrivateFiles.generateSecretIfAbsent(passwordFile(Postgres.SUPERUSER));
        for (Service service : Service.values()) {
            PrivateFiles.generateSecretIfAbsent(passwordFile(service.database()));
        }
    }
}
