package io.muster.system.benchmarks;

import io.muster.system.Program;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** The peers' programs. */
final class Tools {
    private Tools() {}

    static Optional<Path> find(String program) {
        return Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1))
                .map(folder -> Path.of(folder, program))
                .filter(Files::isExecutable)
                .findFirst();
    }

    /** A new folder under {@code target/}, which stays for a look at its logs. */
    static Path folder(String peer) throws IOException {
        return Files.createTempDirectory(Program.CHECKOUT.resolve("system-tests/target"), peer + "-");
    }
}
