package io.muster.provisioner.calls;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.muster.core.text.Json;
import java.util.Base64;
import java.util.Collection;
import java.util.regex.Pattern;

/** Takes secrets out of a cloud's words. Clouds echo requests in their errors, whole or cut short. */
public final class Scrubber {
    private static final String MASK = "(secret)";
    private static final int TELLING_LENGTH = 12;
    private static final Pattern SECRET_FIELD = Pattern.compile(
            "(?i)((?:user_?data|custom_?data|admin_?pass|password|secret)\\\\?['\"]\\s{0,3}:\\s{0,3}u?\\\\?(['\"]))(?:(?!\\2).)*+");

    private Scrubber() {}

    /** Masks the secrets, as they are, in base64 and JSON-escaped, and the value of any field that is named like one. */
    public static String scrub(String text, Collection<String> secrets) {
        String clean = text;
        for (String secret : secrets) {
            if (!secret.isBlank()) {
                String json = Json.write(secret);
                clean = mask(clean, Base64.getEncoder().encodeToString(secret.getBytes(UTF_8)));
                clean = mask(clean, secret, json.substring(1, json.length() - 1));
            }
        }
        return SECRET_FIELD.matcher(clean).replaceAll("$1" + MASK);
    }

    /** The forms begin alike, so at each place the one that runs longest is masked. */
    private static String mask(String text, String... forms) {
        StringBuilder clean = new StringBuilder();
        int at = 0;
        while (at < text.length()) {
            int length = 0;
            for (String form : forms) {
                length = Math.max(length, lengthOfEcho(text, at, form));
            }
            if (length == 0) {
                clean.append(text.charAt(at++));
            } else {
                clean.append(MASK);
                at += length;
            }
        }
        return clean.toString();
    }

    private static int lengthOfEcho(String text, int at, String secret) {
        int length = 0;
        while (length < secret.length()
                && at + length < text.length()
                && text.charAt(at + length) == secret.charAt(length)) {
            length++;
        }
        // A very short secret is masked only as a word of its own, or it would shred the words that rules look for.
        boolean wholeWord = length == secret.length() && !isInWord(text, at - 1) && !isInWord(text, at + length);
        return length >= TELLING_LENGTH || wholeWord ? length : 0;
    }

    private static boolean isInWord(String text, int at) {
        return at >= 0 && at < text.length() && Character.isLetterOrDigit(text.charAt(at));
    }
}
