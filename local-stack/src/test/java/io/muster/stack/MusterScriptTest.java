package io.muster.stack;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The real {@code muster} script, in a checkout whose Maven and Java are shell scripts. */
class MusterScriptTest {
    private static final String MAVEN = """
            echo build >>builds
            while [ -f slow ]; do sleep 0.1; done
            if [ -f broken ]; then echo 'Thing.java:3: error'; exit 1; fi
            for jar in {request,provisioner,classifier,status}-service/target/quarkus-app/quarkus-run.jar \\
                cloud-simulator/target/cloud-simulator.jar cli/target/muster-cli.jar; do
              mkdir -p "${jar%/*}" && touch "$jar"
            done
            """;
    private static final Instant LONG_AGO = Instant.parse("2020-01-01T00:00:00Z");

    private record Result(int status, String out, String err) {}

    @TempDir
    private Path folder;

    private Path checkout;
    private final Map<String, String> environment = new HashMap<>();

    @BeforeEach
    void makeCheckout() throws IOException {
        checkout = Files.createDirectories(folder.resolve("my checkout"));
        Files.copy(Installation.current().root().resolve("muster"), checkout.resolve("muster"));
        script(checkout.resolve("mvnw"), MAVEN);
        Files.createSymbolicLink(folder.resolve("link"), Path.of("my checkout/muster"));
        script(folder.resolve("my jdk/bin/java"), "printf '%s\\n' \"$@\"");
        script(folder.resolve("my jdk/bin/javac"), "");
        setJavaVersion("17.0.15");
        environment.put("JAVA_HOME", folder.resolve("my jdk").toString());
        environment.put("PATH", System.getenv("PATH"));
    }

    @Test
    void itBuildsOnceAndPassesArgumentsUnchanged() throws Exception {
        Result first = run("apply", "my fleet.yaml", "*");
        Result second = run("status");

        assertThat(first.out()).endsWith("my checkout/cli/target/muster-cli.jar\napply\nmy fleet.yaml\n*\n");
        assertThat(first.err()).startsWith("muster: building").hasLineCount(1);
        assertThat(second.err()).isEmpty();
        assertThat(builds()).isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "pom.xml",
                "core/src/main/A.java",
                "status-service/pom.xml",
                "cloud-simulator/src/main/A.java",
                "local-stack/src/main/A.java"
            })
    void aChangedSourceIsBuilt(String source) throws Exception {
        run("status");
        change(source);
        run("status");
        assertThat(builds()).isEqualTo(2);
    }

    @Test
    void aBuildByMavenItselfCountsAndAChangedTestDoesNot() throws Exception {
        change("core/src/main/A.java");
        new ProcessBuilder("./mvnw").directory(checkout.toFile()).start().waitFor();
        assertThat(run("status").err()).isEmpty();
        change("core/src/test/ATest.java");
        assertThat(run("status").err()).isEmpty();
    }

    @Test
    void nothingIsBuiltForDownUnderMavenOrWhenForbidden() throws Exception {
        run("status");
        change("pom.xml");

        assertThat(run("down").status()).isZero();
        environment.put("MAVEN_PROJECTBASEDIR", checkout.toString());
        assertThat(run("status").status()).isZero();
        environment.putAll(Map.of("MAVEN_PROJECTBASEDIR", folder.toString(), "MUSTER_NO_BUILD", "1"));
        assertThat(run("status").status()).isZero();

        assertThat(builds()).isEqualTo(1);
    }

    @Test
    void aSecondFirstUseWaitsForTheFirstsBuild() throws Exception {
        Path slow = Files.createFile(checkout.resolve("slow"));
        Process first = start("status");
        StackClient.eventually().until(() -> builds() == 1);
        Process second = start("status");
        String notice = second.errorReader(UTF_8).readLine();
        Files.delete(slow);

        assertThat(notice).contains("waiting for another build");
        assertThat(List.of(finish(first), finish(second)))
                .allMatch(result -> result.out().endsWith("status\n"));
        assertThat(builds()).isEqualTo(1);
    }

    @Test
    void theLockOfABuilderThatDiedIsTakenOver() throws Exception {
        Process dead = new ProcessBuilder("true").start();
        dead.waitFor();
        Path target = Files.createDirectories(checkout.resolve("target"));
        Files.createSymbolicLink(target.resolve("muster-build.lock"), Path.of(Long.toString(dead.pid())));
        assertThat(run("status").status()).isZero();
    }

    @Test
    void aFailedBuildShowsItsLogAndIsTriedAgain() throws Exception {
        Path broken = Files.createFile(checkout.resolve("broken"));
        Result failed = run("status");
        Files.delete(broken);

        assertThat(failed.status()).isEqualTo(1);
        assertThat(failed.out()).isEmpty();
        assertThat(failed.err()).contains("Thing.java:3: error", "the build failed");
        assertThat(run("status").status()).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"1.8.0_402", "11.0.22", "16-ea"})
    void anOldJavaGetsOneLine(String version) throws Exception {
        setJavaVersion(version);
        assertRefused("is version " + version);
    }

    @Test
    void aMissingJdkGetsOneLine() throws Exception {
        Files.delete(folder.resolve("my jdk/bin/javac"));
        assertRefused("no javac");
        environment.put("JAVA_HOME", folder.resolve("elsewhere").toString());
        assertRefused("has no bin/java");
        environment.putAll(Map.of("JAVA_HOME", "", "PATH", folder.toString()));
        assertRefused("install one, or set JAVA_HOME");
    }

    private void assertRefused(String cause) throws Exception {
        Result result = run("status");
        assertThat(result.status()).isEqualTo(1);
        assertThat(result.err()).contains("needs a JDK", cause).hasLineCount(1);
    }

    /** Ages all else first, since two writes in a row can get the same time. */
    private void change(String source) throws IOException {
        try (Stream<Path> paths = Files.walk(checkout)) {
            for (Path path : paths.toList()) {
                Files.setLastModifiedTime(path, FileTime.from(LONG_AGO));
            }
        }
        Files.createDirectories(checkout.resolve(source).getParent());
        Files.writeString(checkout.resolve(source), "changed");
    }

    private int builds() throws IOException {
        Path builds = checkout.resolve("builds");
        return Files.exists(builds) ? Files.readAllLines(builds).size() : 0;
    }

    private void setJavaVersion(String version) throws IOException {
        Files.writeString(folder.resolve("my jdk/release"), "JAVA_VERSION=\"" + version + "\"\n");
    }

    private Result run(String... arguments) throws Exception {
        return finish(start(arguments));
    }

    private Process start(String... arguments) throws IOException {
        List<String> words = new ArrayList<>(List.of("bash", "link"));
        words.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(words).directory(folder.toFile());
        builder.environment().clear();
        builder.environment().putAll(environment);
        return builder.start();
    }

    private static Result finish(Process process) throws Exception {
        assertThat(process.waitFor(2, TimeUnit.MINUTES)).isTrue();
        return new Result(
                process.exitValue(),
                new String(process.getInputStream().readAllBytes(), UTF_8),
                new String(process.getErrorStream().readAllBytes(), UTF_8));
    }

    private static void script(Path file, String body) throws IOException {
        Files.createDirectories(file.getParent());
        Files.writeString(file, "#!/usr/bin/env bash\n" + body + "\n");
        assertThat(file.toFile().setExecutable(true)).isTrue();
    }
}
