package io.muster.stack;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.testcontainers.junit.jupiter.Testcontainers;

/** Docker Compose as docs/guides/running.md has a person use it. It needs a Docker engine. */
@Tag("compose")
@Testcontainers
class ComposeCommandsIT {
    private static final Duration LIMIT = Duration.ofMinutes(15);

    private final Ports ports = new Ports(LocalStack.freePort());
    private final String project = "muster-test-" + ports.first();

    @TempDir
    Path folder;

    private record Result(int exit, String output) {
        String succeeded() {
            assertThat(exit).as(output).isZero();
            return output;
        }
    }

    @AfterEach
    void removeEverything() throws Exception {
        compose(Map.of(), "--profile cli down --volumes --rmi local").succeeded();
    }

    @Test
    void aFleetIsAppliedWithoutAJdkAndOutlivesADown() throws Exception {
        String volumes =
                run(Map.of(), List.of("docker", "volume", "ls", "--quiet")).succeeded();
        compose(Map.of(), "up --wait").succeeded();
        assertThat(compose(Map.of(), "run --rm -T cli apply examples/openstack.yaml --wait")
                        .succeeded())
                .contains("provisioned");
        String before = instances();

        compose(Map.of(), "down").succeeded();
        assertThat(run(Map.of(), List.of("docker", "volume", "ls", "--quiet"))
                        .succeeded()
                        .lines())
                .allMatch(name -> name.startsWith(project) || volumes.contains(name));
        compose(Map.of(), "up --wait").succeeded();

        assertThat(instances()).isNotEmpty().isEqualTo(before);
        assertThat(compose(Map.of(), "exec -T postgres psql -U provisioner -Atc table\tprovisioner.replica")
                        .succeeded())
                .doesNotContain("HOSTNAME");
    }

    @Test
    void aFolderOfAccountsThatIsWrongOrForgottenStopsTheStartWithAReason() throws Exception {
        Map<String, String> own = Map.of("MUSTER_MAAS_DIR", folder.toString());
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
        Files.writeString(
                folder.resolve("accounts.yaml"),
                "accounts: {metal: {cloud: maas, url: 'http://127.0.0.1:1/MAAS', apiKeyFile: key}}");
        PrivateFiles.write(folder.resolve("key"), "a:b:c");
        String owner = String.valueOf(Files.getAttribute(folder, "unix:uid"));

        assertThat(refusal(Map.of("MUSTER_MAAS_DIR", folder.resolve("typo").toString())))
                .contains("There is no accounts.yaml in MUSTER_MAAS_DIR");
        assertThat(refusal(own)).contains("Set MUSTER_UID=" + owner);
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxr-xr-x"));
        assertThat(refusal(own)).contains("key cannot be read: permission denied", "MUSTER_UID");
        assertThat(check(Map.of("MUSTER_MAAS_DIR", folder.toString(), "MUSTER_UID", owner))
                        .succeeded())
                .contains("[metal]");
        assertThat(refusal(Map.of())).contains("The last start had MUSTER_MAAS_DIR=" + folder);
        assertThat(check(Map.of("MUSTER_MAAS_DIR", "sim-maas")).succeeded()).contains("[sim-maas]");
    }

    private String instances() throws Exception {
        return Pattern.compile("\"instanceId\" ?: ?\"[^\"]+")
                .matcher(compose(Map.of(), "run --rm -T cli status --json").succeeded())
                .results()
                .map(MatchResult::group)
                .collect(joining("\n"));
    }

    private String refusal(Map<String, String> variables) throws Exception {
        Result result = check(variables);
        assertThat(result.exit()).as(result.output()).isEqualTo(1);
        return result.output();
    }

    private Result check(Map<String, String> variables) throws Exception {
        return compose(variables, "run --rm -T check-maas-accounts");
    }

    /** Whatever the caller has set, or has in a file .env, this test never gets real accounts. */
    private Result compose(Map<String, String> variables, String words) throws Exception {
        List<String> command = new ArrayList<>(
                List.of("docker", "compose", "--progress=quiet", "--env-file=/dev/null", "--project-name=" + project));
        command.addAll(List.of(words.split(" ", -1)));
        return run(variables, command);
    }

    private Result run(Map<String, String> variables, List<String> command) throws Exception {
        Path checkout = ComposeFile.PATH.getParent();
        Path output = Files.createTempFile(checkout.resolve("local-stack/target"), "compose-", ".log");
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(checkout.toFile())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile());
        builder.environment().keySet().removeIf(name -> name.startsWith("MUSTER_"));
        builder.environment().putAll(variables);
        builder.environment()
                .putAll(Map.of(
                        "PWD",
                        checkout.toString(),
                        "MUSTER_HTTP_PORT",
                        Integer.toString(ports.of(Service.REQUEST)),
                        "MUSTER_KAFKA_PORT",
                        Integer.toString(ports.kafka()),
                        "MUSTER_SIMULATOR_PORT",
                        Integer.toString(ports.simulator())));
        Process process = builder.start();
        process.getOutputStream().close();
        if (!process.waitFor(LIMIT.toSeconds(), TimeUnit.SECONDS)) {
            process.destroy();
            throw new AssertionError(command + " did not end:\n" + Files.readString(output));
        }
        return new Result(process.exitValue(), Files.readString(output));
    }
}
