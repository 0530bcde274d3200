package io.muster.core.policy;

import io.muster.core.diagnosis.Rulebook;
import io.muster.core.files.BadInputException;
import io.muster.core.files.Documents;
import io.muster.core.files.Fields;
import io.muster.core.files.Mistakes;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** The shipped rules and policy, as an operator's file amends them. */
public record PolicyFile(Rulebook rules, Policy policy) {
    private static final int MAX_BYTES = 1024 * 1024;

    /** What holds without a file. */
    public static PolicyFile absent() {
        return new PolicyFile(new Rulebook(), Policy.defaults());
    }

    /**
     * As much of the file as {@link #parse} needs, to use it or to refuse it for its size.
     *
     * @throws NoSuchFileException if there is none
     */
    public static byte[] bytes(Path file) throws IOException {
        // Opening a pipe would wait for ever.
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            throw new IOException("it is not an ordinary file");
        }
        try (InputStream in = Files.newInputStream(file)) {
            return in.readNBytes(MAX_BYTES + 1);
        }
    }

    /**
     * A file of only comments changes nothing.
     *
     * @throws BadInputException with all of the file's mistakes
     */
    public static PolicyFile parse(byte[] bytes) {
        if (bytes.length > MAX_BYTES) {
            throw new BadInputException(1, "the file is larger than 1 MiB");
        }
        if (Documents.parse(bytes).isEmpty()) {
            return absent();
        }
        Mistakes mistakes = new Mistakes();
        Fields file = Documents.single(bytes, mistakes);
        PolicyFile parsed = new PolicyFile(new Rulebook().amendedBy(file), Policy.read(file));
        file.refuseUnknownKeys();
        mistakes.throwIfAny();
        return parsed;
    }
}
