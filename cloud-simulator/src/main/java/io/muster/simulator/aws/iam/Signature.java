package io.muster.simulator.aws.iam;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.muster.simulator.http.Request;
import java.net.URLEncoder;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** A request's Signature Version 4, as its {@code Authorization} header gives it. */
public record Signature(
        Request request,
        String keyId,
        String day,
        String region,
        String service,
        List<String> signedHeaders,
        String value) {
    private static final String ALGORITHM = "AWS4-HMAC-SHA256";
    private static final String TERMINATOR = "aws4_request";
    private static final String HMAC = "HmacSHA256";
    private static final Pattern HEADER = Pattern.compile(ALGORITHM + " Credential=([^/]+)/([0-9]{8})/([^/]+)/([^/]+)/"
            + TERMINATOR + ", ?SignedHeaders=([^,]+), ?Signature=([0-9a-f]{64})");
    private static final DateTimeFormatter STAMP = DateTimeFormatter.ofPattern("yyyyMMdd'T'HHmmssX", Locale.ROOT);

    /** Empty if the request has none, or a malformed one. */
    public static Optional<Signature> of(Request request) {
        return request.header("Authorization")
                .map(HEADER::matcher)
                .filter(Matcher::matches)
                .map(parts -> new Signature(
                        request,
                        parts.group(1),
                        parts.group(2),
                        parts.group(3),
                        parts.group(4),
                        List.of(parts.group(5).split(";", -1)),
                        parts.group(6)))
                .filter(signature -> signature.signedHeaders().contains("host")
                        && signature.time().isPresent());
    }

    Optional<Instant> time() {
        try {
            return Optional.of(stamp())
                    .filter(stamp -> stamp.startsWith(day))
                    .map(stamp -> STAMP.parse(stamp, Instant::from));
        } catch (DateTimeException e) {
            return Optional.empty();
        }
    }

    public boolean wasMadeWith(String secret) {
        List<String> scope = List.of(day, region, service, TERMINATOR);
        try {
            byte[] key = ("AWS4" + secret).getBytes(UTF_8);
            for (String part : scope) {
                key = hmac(key, part);
            }
            String toSign = String.join("\n", ALGORITHM, stamp(), String.join("/", scope), sha256(canonicalRequest()));
            return MessageDigest.isEqual(hmac(key, toSign), HexFormat.of().parseHex(value));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Every JVM has SHA-256", e);
        }
    }

    private String stamp() {
        return request.header("X-Amz-Date").orElse("");
    }

    private String canonicalRequest() throws GeneralSecurityException {
        String query = request.query().names().stream()
                .sorted()
                .flatMap(name ->
                        request.query().all(name).stream().sorted().map(each -> encode(name) + "=" + encode(each)))
                .collect(joining("&"));
        String headers = signedHeaders.stream()
                .map(name ->
                        name + ":" + request.header(name).orElse("").strip().replaceAll(" +", " ") + "\n")
                .collect(joining());
        return String.join(
                "\n",
                request.method(),
                request.path(),
                query,
                headers,
                String.join(";", signedHeaders),
                sha256(request.body()));
    }

    private static String encode(String text) {
        return URLEncoder.encode(text, UTF_8)
                .replace("+", "%20")
                .replace("*", "%2A")
                .replace("%7E", "~");
    }

    private static String sha256(String text) throws GeneralSecurityException {
        return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)));
    }

    private static byte[] hmac(byte[] key, String text) throws GeneralSecurityException {
        Mac mac = Mac.getInstance(HMAC);
        mac.init(new SecretKeySpec(key, HMAC));
        return mac.doFinal(text.getBytes(UTF_8));
    }
}
