package io.muster.stack;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs request-service's program that writes a backup to Kafka, so that the command line needs no Kafka client. */
public record RestoreProcess(Installation installation, Map<String, String> settings) {

    private static final String KAFKA = "MUSTER_KAFKA";

    /** For one's own Kafka, with the settings for it that the environment has. */
    public static RestoreProcess forKafka(Installation installation, String servers, Map<String, String> environment) {
        Map<String, String> settings = new HashMap<>(Map.of(KAFKA, servers));
        Stream.of("MUSTER_KAFKA_SETTINGS_FILE", "MUSTER_KAFKA_REPLICATION")
                .filter(environment::containsKey)
                .forEach(name -> settings.put(name, environment.get(name)));
        return new RestoreProcess(installation, settings);
    }

    static RestoreProcess forStack(Installation installation, StackOptions options) {
        return new RestoreProcess(
                installation, Map.of(KAFKA, Ports.address(options.ports().kafka())));
    }

    /** Returns what the program has said. */
    public String restore(Path file) throws InterruptedException {
        return run(file.toAbsolutePath().toString());
    }

    /** Throws if the log has events, other than those of a restore that has not ended. */
    void requireNoMachines() throws InterruptedException {
        String unused = run("--check");
    }

    /** Each of the program's own waits has a limit. */
    private String run(String argument) throws InterruptedException {
        Path service = installation.serviceJar(Service.REQUEST).toAbsolutePath();
        String classPath = Stream.of("app", "lib/boot", "lib/main")
                .map(folder -> service.resolveSibling(folder) + "/*")
                .collect(Collectors.joining(File.pathSeparator));
        try {
            Process process = Command.java(1024)
                    .with("-cp", classPath, "io.muster.request.backup.RestoreProgram", argument)
                    .with(settings)
                    .builder(Path.of("").toAbsolutePath())
                    .redirectErrorStream(true)
                    .start();
            Thread callOff = new Thread(process::destroy);
            Runtime.getRuntime().addShutdownHook(callOff);
            try {
                String said = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
                if (process.waitFor() != 0) {
                    throw new StackException(said.isEmpty() ? "the restore was stopped" : said);
                }
                return said;
            } finally {
                process.destroy();
                ExitHooks.remove(callOff);
            }
        } catch (IOException e) {
            throw new StackException("cannot run the restore", e);
        }
    }
}
