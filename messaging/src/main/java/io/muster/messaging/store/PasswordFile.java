package io.muster.messaging.store;

import io.muster.messaging.runtime.SecretFiles;
import io.quarkus.arc.Unremovable;
import io.quarkus.credentials.CredentialsProvider;
import jakarta.inject.Singleton;
import java.nio.file.Path;
import java.util.Map;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** Keeps the database password out of the environment, where other processes could read it. */
@Singleton
@Unremovable
class PasswordFile implements CredentialsProvider {
    private final Path file;

    PasswordFile(@ConfigProperty(name = "muster.db-password-file") Path file) {
        this.file = file;
    }

    @Override
    public Map<String, String> getCredentials(String provider) {
        return Map.of(PASSWORD_PROPERTY_NAME, SecretFiles.read(file, "MUSTER_DB_PASSWORD_FILE"));
    }
}
