package io.muster.provisioning.cloud;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.muster.core.diagnosis.CloudError;
import io.muster.core.json.Json;
import io.muster.core.text.Texts;
import java.net.URLEncoder;
import java.nio.CharBuffer;
import java.util.ArrayList;
import java.util.Base64;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Takes secrets out of a cloud's words. Clouds echo requests in their errors: whole, cut short, or a line of them. */
public final class Scrubber {
    private static final String MASK = "(secret)";
    private static final int TELLING_LENGTH = 12;
    /** A script can share a phrase with an error by chance, and rules look for such phrases. */
    private static final Pattern SHORT_PHRASE = Pattern.compile("[A-Za-z .,]{0,31}");

    private static final Pattern SECRET_FIELD = Pattern.compile(
            "(?i)((?:user_?data|custom_?data|admin_?pass|password|secret)\\\\?['\"]\\s{0,3}:\\s{0,3}u?\\\\?(['\"]))(?:(?!\\2).)*+");

    private Scrubber() {}

    public static CloudError scrub(CloudError error, Collection<String> secrets) {
        return new CloudError(
                error.operation(),
                error.status(),
                error.code(),
                scrub(error.message(), secrets),
                error.details().stream()
                        .map(detail -> new CloudError.Detail(detail.code(), scrub(detail.message(), secrets)))
                        .toList(),
                error.retryAfter(),
                error.requestId());
    }

    /** Masks the secrets and telling parts of them in each usual encoding, and any field that is named like one. */
    public static String scrub(String text, Collection<String> secrets) {
        List<String> forms = secrets.stream()
                .filter(secret -> !secret.isBlank())
                .flatMap(Scrubber::forms)
                .distinct()
                .toList();
        String clean = forms.isEmpty() ? text : maskParts(maskBeginnings(text, forms), forms);
        return SECRET_FIELD.matcher(clean).replaceAll("$1" + MASK);
    }

    private static Stream<String> forms(String secret) {
        String json = Json.write(secret);
        String base64 = Base64.getEncoder().encodeToString(secret.getBytes(UTF_8));
        return Stream.of(
                secret,
                Texts.line(secret, Integer.MAX_VALUE),
                json.substring(1, json.length() - 1),
                URLEncoder.encode(secret, UTF_8),
                base64,
                URLEncoder.encode(base64, UTF_8));
    }

    private static String maskParts(String text, List<String> forms) {
        Map<CharBuffer, List<Integer>> places = new HashMap<>();
        for (int at = 0; at + TELLING_LENGTH <= text.length(); at++) {
            places.computeIfAbsent(window(text, at), any -> new ArrayList<>()).add(at);
        }
        BitSet echoed = new BitSet();
        for (String form : forms) {
            for (int at = 0; at + TELLING_LENGTH <= form.length(); at++) {
                requireNonNullElse(places.remove(window(form, at)), List.<Integer>of())
                        .forEach(place -> echoed.set(place, place + TELLING_LENGTH));
            }
        }
        StringBuilder clean = new StringBuilder();
        int done = 0;
        for (int next = echoed.nextSetBit(0); next >= 0; next = echoed.nextSetBit(done)) {
            clean.append(text, done, next);
            done = echoed.nextClearBit(next);
            String part = text.substring(next, done);
            clean.append(SHORT_PHRASE.matcher(part).matches() ? part : MASK);
        }
        return clean.append(text, done, text.length()).toString();
    }

    private static CharBuffer window(String text, int at) {
        return CharBuffer.wrap(text, at, at + TELLING_LENGTH);
    }

    /** Forms can begin alike, so at each place the one that runs longest is masked. */
    private static String maskBeginnings(String text, List<String> forms) {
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
