package io.muster.core.spec;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Optional;
import javax.crypto.Cipher;
import javax.crypto.Mac;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** Seals secrets with AES-GCM. The nonce is a keyed hash of the text, which reveals only that two texts are equal. */
public final class Vault {
    private static final int MIN_KEY_LENGTH = 32;
    private static final int NONCE_BYTES = 12;
    private static final int TAG_BYTES = 16;
    private static final String FORMAT = "v1:";

    private final byte[] cipherKey;
    private final byte[] nonceKey;
    private final byte[] fingerprintKey;

    public Vault(String key) {
        if (key.length() < MIN_KEY_LENGTH) {
            throw new IllegalArgumentException("The key must have at least " + MIN_KEY_LENGTH + " characters");
        }
        byte[] root = key.getBytes(UTF_8);
        cipherKey = hmac(root, "cipher".getBytes(UTF_8));
        nonceKey = hmac(root, "nonce".getBytes(UTF_8));
        fingerprintKey = hmac(root, "fingerprint".getBytes(UTF_8));
    }

    /** For the text of a fleet's key. */
    public Secret read(String text) {
        return text.equals(Secret.MASK) ? Secret.AS_APPLIED : seal(text);
    }

    public Secret seal(String text) {
        byte[] plain = text.getBytes(UTF_8);
        byte[] nonce = Arrays.copyOf(hmac(nonceKey, plain), NONCE_BYTES);
        try {
            byte[] sealed = cipher(Cipher.ENCRYPT_MODE, nonce).doFinal(plain);
            byte[] whole = ByteBuffer.allocate(NONCE_BYTES + sealed.length)
                    .put(nonce)
                    .put(sealed)
                    .array();
            return new Secret(FORMAT + Base64.getEncoder().encodeToString(whole));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Empty if the secret was sealed with another key, or was changed since. */
    public Optional<String> open(Secret secret) {
        if (!secret.sealed().startsWith(FORMAT)) {
            return Optional.empty();
        }
        try {
            byte[] whole = Base64.getDecoder().decode(secret.sealed().substring(FORMAT.length()));
            if (whole.length < NONCE_BYTES + TAG_BYTES) {
                return Optional.empty();
            }
            Cipher cipher = cipher(Cipher.DECRYPT_MODE, Arrays.copyOf(whole, NONCE_BYTES));
            return Optional.of(new String(cipher.doFinal(whole, NONCE_BYTES, whole.length - NONCE_BYTES), UTF_8));
        } catch (GeneralSecurityException | IllegalArgumentException e) {
            return Optional.empty();
        }
    }

    /** Tells texts apart without letting anybody who lacks the key test a guess at them. */
    public String fingerprint(String text) {
        return HexFormat.of().formatHex(hmac(fingerprintKey, text.getBytes(UTF_8)), 0, 16);
    }

    private Cipher cipher(int mode, byte[] nonce) throws GeneralSecurityException {
        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
        cipher.init(mode, new SecretKeySpec(cipherKey, "AES"), new GCMParameterSpec(TAG_BYTES * Byte.SIZE, nonce));
        return cipher;
    }

    /** HMAC-SHA256. */
    public static byte[] hmac(byte[] key, byte[] data) {
        try {
            Mac mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(key, "HmacSHA256"));
            return mac.doFinal(data);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}
