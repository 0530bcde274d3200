package io.muster.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** A real Keycloak with one realm. It listens on loopback, keeps its data in memory, and looks for no cluster. */
final class Keycloak implements AutoCloseable {
    /** The profile {@code keycloak} puts it there. */
    private static final String ARCHIVE = System.getProperty(
            "keycloak",
            Program.CHECKOUT.resolve("system-tests/target/keycloak.tar.gz").toString());

    private final String url;
    private final Path log;
    private final Process process;

    /** Returns before it is ready. {@code publicUrl} is that of a proxy in front of {@code port}. */
    Keycloak(int port, String publicUrl, String realm) throws IOException {
        Path home = Program.newFolder("keycloak");
        Program.run(Map.of(), "", List.of("tar", "xzf", ARCHIVE, "--strip-components=1", "-C", home.toString()))
                .succeeded();
        Files.writeString(Files.createDirectories(home.resolve("data/import")).resolve("realm.json"), realm);
        url = "http://127.0.0.1:" + port;
        log = home.resolve("keycloak.log");
        ProcessBuilder builder = new ProcessBuilder(
                        home.resolve("bin/kc.sh").toString(),
                        "start",
                        "--import-realm",
                        "--db=dev-mem",
                        "--cache=local",
                        "--http-enabled=true",
                        "--http-host=127.0.0.1",
                        "--http-port=" + port,
                        "--hostname=" + publicUrl)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        // A developer's own variables could open a debugger's port, or lead to a real database.
        builder.environment().keySet().retainAll(List.of("PATH"));
        builder.environment().put("JAVA", Program.ofThisJdk("java"));
        builder.environment().put("JAVA_OPTS", "-Xmx768m -XX:+UseSerialGC -XX:TieredStopAtLevel=1");
        process = builder.start();
    }

    void awaitReady() {
        Stack.soon().atMost(Duration.ofMinutes(6)).until(() -> {
            assertThat(process.isAlive()).as("Keycloak runs; see %s", log).isTrue();
            return Stack.callAt(url + "/realms/" + KeycloakRealm.NAME, "GET", "")
                            .status()
                    == 200;
        });
    }

    @Override
    public void close() {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly().onExit().orTimeout(1, TimeUnit.MINUTES).join();
    }
}
