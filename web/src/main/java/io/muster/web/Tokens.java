package io.muster.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.muster.messaging.runtime.SecretFiles;
import jakarta.inject.Singleton;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.Optional;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** Says whose a token is. */
@Singleton
public class Tokens {
    private static final Caller OWNER = new Caller("token", true);

    private final String own;

    Tokens(@ConfigProperty(name = "muster.token-file") Path tokenFile) {
        own = SecretFiles.read(tokenFile, "MUSTER_TOKEN_FILE");
    }

    /** Empty for a token that is unknown, withdrawn or expired. May block, so it is not for the event loop. */
    public Optional<Caller> identify(String token) {
        // The comparison's time depends only on the length of what was sent.
        return MessageDigest.isEqual(token.strip().getBytes(UTF_8), own.getBytes(UTF_8))
                ? Optional.of(OWNER)
                : Optional.empty();
    }

    String own() {
        return own;
    }
}
