package io.muster.core.files;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.function.Function;

/** The small files in which an operator sets up a service. */
public final class SettingsFiles {
    private static final int MAX_BYTES = 1024 * 1024;

    private SettingsFiles() {}

    /**
     * As much of the file as is needed to use it, or to refuse it for its size.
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

    /** As {@link Documents#read}, with the limit of such a file. */
    public static <T> T parse(byte[] bytes, Function<Fields, T> reader) {
        if (bytes.length > MAX_BYTES) {
            throw new BadInputException(1, "the file is larger than 1 MiB");
        }
        return Documents.read(bytes, reader);
    }
}
