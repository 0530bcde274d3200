package io.muster.core.notices;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.muster.core.files.BadInputException;
import io.muster.core.spec.Vault;
import io.muster.core.text.Texts;
import java.util.Base64;

/** Signs notices as Standard Webhooks 1.0 describes. */
public final class SigningKey {
    static final String PREFIX = "whsec_";

    private static final int MOST_CHARACTERS = 1024;

    private final byte[] key;

    private SigningKey(byte[] key) {
        this.key = key;
    }

    /** From a {@code secretFile}, which has {@code whsec_} and the key in base64, or else the key as text. */
    public static SigningKey parse(byte[] file) {
        String secret = Texts.trimmed(new String(file, UTF_8));
        if (secret.length() > MOST_CHARACTERS || !Texts.isOneLine(secret) || secret.contains("\uFFFD")) {
            throw new BadInputException(
                    1, "a secret is one line of text, of at most " + MOST_CHARACTERS + " characters");
        }
        byte[] key = secret.startsWith(PREFIX) ? decode(secret.substring(PREFIX.length())) : secret.getBytes(UTF_8);
        if (key.length == 0) {
            throw new BadInputException(1, "the secret is empty");
        }
        return new SigningKey(key);
    }

    /** The value of {@code webhook-signature}. The {@code timestamp} is in seconds since 1970. */
    public String sign(String id, long timestamp, String body) {
        byte[] content = (id + "." + timestamp + "." + body).getBytes(UTF_8);
        return "v1," + Base64.getEncoder().encodeToString(Vault.hmac(key, content));
    }

    private static byte[] decode(String base64) {
        try {
            return Base64.getDecoder().decode(base64);
        } catch (IllegalArgumentException e) {
            throw new BadInputException(1, "what follows " + PREFIX + " is not base64");
        }
    }
}
