package io.muster.core.backup;

import io.muster.core.spec.Vault;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a backup says of itself.
 *
 * @param installation null if nothing had been asked for yet
 * @param keyFingerprint tells the key that its secrets are sealed with from any other, and reveals nothing of it
 */
public record BackupHeader(Instant at, @Nullable String installation, List<String> accounts, String keyFingerprint) {

    public static final String WITHOUT_ITS_KEY =
            "User data and passwords in the backup cannot be read without it. Running"
                    + " machines are not affected, but none that has such a secret can be made or rebuilt until the services"
                    + " get that key, or its fleet file is applied again.";

    public static String fingerprintOf(Vault vault) {
        return vault.fingerprint("backup");
    }

    public boolean isSealedWith(String key) {
        try {
            return fingerprintOf(new Vault(key)).equals(keyFingerprint);
        } catch (IllegalArgumentException tooShort) {
            return false;
        }
    }
}
