package io.muster.stack;

import java.io.IOException;
import java.util.Optional;
import java.util.Set;

/** Something that the supervisor keeps running. */
interface Program {
    String name();

    StopOrder tier();

    /** The programs that must be ready before this one first starts. */
    default Set<String> needs() {
        return Set.of();
    }

    /** Does whatever must come before a start or a restart, and says what to run. */
    Command prepare() throws IOException, InterruptedException;

    boolean isReady(long pid);

    default Optional<ClassArchive> classArchive() {
        return Optional.empty();
    }
}
