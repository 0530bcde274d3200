package io.muster.system.benchmarks;

import io.muster.system.Program;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** This checkout, and perhaps a built one of a former release to measure it against. */
record Releases(Optional<Path> former) {
    List<Path> all() {
        return Stream.concat(former.stream(), Stream.of(Program.CHECKOUT)).toList();
    }
}
