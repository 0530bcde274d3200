package io.muster.core.spec;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;

/** The addresses at which machines say that they are ready. Each holds a proof that is good for one uid, and needs no token. */
public final class ReadyUrls {

    public static final String PATH = "/v1/ready/";

    private ReadyUrls() {}

    public static String of(String publicUrl, Vault vault, String name, String uid) {
        return publicUrl.replaceFirst("/+$", "") + PATH + name + "/" + proof(vault, uid);
    }

    public static boolean proves(Vault vault, String given, String uid) {
        return MessageDigest.isEqual(proof(vault, uid).getBytes(UTF_8), given.getBytes(UTF_8));
    }

    public static String proof(Vault vault, String uid) {
        return vault.fingerprint("ready " + uid);
    }
}
