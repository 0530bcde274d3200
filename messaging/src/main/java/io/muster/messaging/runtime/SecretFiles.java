package io.muster.messaging.runtime;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

public final class SecretFiles {
    private SecretFiles() {}

    /** The file's text without the whitespace around it. {@code variable} is the setting that names the file. */
    public static String read(Path file, String variable) {
        try {
            String secret = Files.readString(file).strip();
            if (secret.isEmpty()) {
                throw new IllegalStateException(variable + " names " + file + ", which is empty");
            }
            return secret;
        } catch (IOException e) {
            throw new IllegalStateException(variable + " names " + file + ", which cannot be read", e);
        }
    }
}
