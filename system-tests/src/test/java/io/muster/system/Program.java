package io.muster.system;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Runs a program to its end, within a time limit. */
public final class Program {
    public static final Path CHECKOUT =
            Path.of(System.getProperty("basedir", "")).toAbsolutePath().getParent();

    private static final Duration LIMIT = Duration.ofMinutes(6);

    public record Result(int exit, String out, String err) {
        public Result succeeded() {
            return exited(0);
        }

        Result exited(int expected) {
            assertThat(exit).as("the exit code after:%n%s%s", out, err).isEqualTo(expected);
            return this;
        }

        JsonNode json() {
            return Stack.parse(out);
        }
    }

    private Program() {}

    public static Result run(Map<String, String> environment, String input, List<String> command) {
        try {
            Path folder = Files.createTempDirectory("muster-program");
            List<Path> files =
                    Stream.of("in", "out", "err").map(folder::resolve).toList();
            Files.writeString(files.get(0), input);
            ProcessBuilder builder = new ProcessBuilder(command)
                    .redirectInput(files.get(0).toFile())
                    .redirectOutput(files.get(1).toFile())
                    .redirectError(files.get(2).toFile());
            // The developer's own settings could lead to a real stack or cloud.
            builder.environment().keySet().removeIf(name -> name.matches("(MUSTER|OS|AWS|AZURE)_.*"));
            builder.environment().putAll(environment);
            Process process = builder.start();
            if (!process.waitFor(LIMIT.toSeconds(), TimeUnit.SECONDS)) {
                process.destroy();
                throw new AssertionError(command + " did not end:\n" + Files.readString(files.get(1)));
            }
            Result result =
                    new Result(process.exitValue(), Files.readString(files.get(1)), Files.readString(files.get(2)));
            for (Path file : files) {
                Files.delete(file);
            }
            Files.delete(folder);
            return result;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }

    public static Optional<Path> find(String program) {
        return Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1))
                .map(folder -> Path.of(folder, program))
                .filter(Files::isExecutable)
                .findFirst();
    }

    public static String ofThisJdk(String program) {
        return Path.of(System.getProperty("java.home"), "bin", program).toString();
    }

    /** A new folder under {@code target/}, which stays for a look at its logs. */
    public static Path newFolder(String name) throws IOException {
        return Files.createTempDirectory(CHECKOUT.resolve("system-tests/target"), name + "-");
    }
}
