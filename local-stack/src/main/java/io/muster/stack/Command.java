package io.muster.stack;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/** A command line, with the settings that go into its environment. */
record Command(List<String> words, Map<String, String> settings) {
    /** Quarkus, the JVM and PostgreSQL all take settings from the environment, so a child inherits only these. */
    private static final Set<String> INHERITED =
            Set.of("PATH", "HOME", "USER", "TMPDIR", "TZ", "LANG", "LC_ALL", "LC_CTYPE");

    private static final int STEP_LIMIT_SECONDS = 120;
    private static final Path HUGE_PAGES = Path.of("/sys/kernel/mm/transparent_hugepage");

    static Command of(List<String> words) {
        return new Command(words, Map.of());
    }

    /** This JDK's {@code java}, set to start quickly on few cores. */
    static Command java(int heapMegabytes) {
        Command java = of(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx" + heapMegabytes + "m",
                // By default the heap starts at a share of the host's memory, all of which an idle JVM comes to touch.
                "-Xms32m",
                "-XX:+ExitOnOutOfMemoryError",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                // The option above would cut this to 48 MB, and a JVM that fills it can fail to link new code.
                "-XX:ReservedCodeCacheSize=240m",
                // From the default, loading classes causes several full collections during a start.
                "-XX:MetaspaceSize=128m",
                // A later JDK may have dropped any of the rest.
                "-XX:+IgnoreUnrecognizedVMOptions",
                "-XX:+UnlockDiagnosticVMOptions",
                // Verifying our own jars only slows the start.
                "-XX:-BytecodeVerificationRemote",
                // These three would each wake an idle JVM several times a second.
                "-XX:-UsePerfData",
                "-XX:AsyncDeflationInterval=10000",
                "-XX:GuaranteedSafepointInterval=10000"));
        return Files.exists(HUGE_PAGES) ? java.with("-XX:+UseTransparentHugePages") : java;
    }

    Command with(String... arguments) {
        List<String> all = new ArrayList<>(words);
        all.addAll(List.of(arguments));
        return new Command(all, settings);
    }

    Command with(Map<String, String> moreSettings) {
        Map<String, String> all = new HashMap<>(settings);
        all.putAll(moreSettings);
        return new Command(words, all);
    }

    /**
     * A builder for a process in a session of its own. Ctrl-C and a closing terminal signal a whole process group, and
     * would otherwise stop the database under a service that is still draining.
     */
    ProcessBuilder builder(Path folder) {
        List<String> all = new ArrayList<>(newSession());
        all.addAll(words);
        ProcessBuilder builder = new ProcessBuilder(all).directory(folder.toFile());
        builder.environment().keySet().retainAll(INHERITED);
        builder.environment().putAll(settings);
        return builder;
    }

    /** Output goes straight to the file, so a child neither blocks on its supervisor nor dies with it. */
    Process start(Path folder, Path log) throws IOException {
        return builder(folder)
                .redirectErrorStream(true)
                .redirectOutput(Redirect.appendTo(log.toFile()))
                .start();
    }

    /** Runs a step of a program's setup to its end. */
    void run(String step, Path folder, Path log, String input) throws IOException, InterruptedException {
        Process process = start(folder, log);
        try {
            try (OutputStream stdin = process.getOutputStream()) {
                stdin.write(input.getBytes(UTF_8));
            }
            if (!process.waitFor(STEP_LIMIT_SECONDS, TimeUnit.SECONDS)) {
                throw new StackException(step + " took over " + STEP_LIMIT_SECONDS + " s");
            }
            if (process.exitValue() != 0) {
                throw new StackException(step + " exited with status " + process.exitValue());
            }
        } finally {
            process.destroyForcibly().waitFor(ProcessId.KILL_LIMIT.toSeconds(), TimeUnit.SECONDS);
        }
    }

    /** Both replace themselves with the command, which so keeps the pid. macOS has no setsid, but has Perl. */
    private static List<String> newSession() {
        if (isOnPath("setsid")) {
            return List.of("setsid");
        }
        if (isOnPath("perl")) {
            return List.of("perl", "-MPOSIX", "-e", "setsid; exec { $ARGV[0] } @ARGV or die \"$ARGV[0]: $!\\n\"");
        }
        return List.of();
    }

    static boolean isOnPath(String program) {
        return Arrays.stream(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1))
                .anyMatch(folder -> Files.isExecutable(Path.of(folder, program)));
    }
}
