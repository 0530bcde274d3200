package io.muster.request.oidc;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.muster.web.PageRequest;
import java.net.URI;
import java.net.URLEncoder;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * The console as the issuer knows it.
 *
 * @param consoleUrl where browsers reach the console, without a slash at the end. It is a setting since a proxy changes the scheme and the host
 *     of a request, and anybody can send headers that claim others
 */
record ConsoleClient(String id, URI issuer, String consoleUrl) {
    private static final Pattern ORIGIN = Pattern.compile("https?://[^/?#@]+/?");

    /** The page to return to is kept in a cookie, and browsers drop one of over 4 KiB. */
    private static final int MAX_NEXT = 2000;

    /** Empty unless sign-in is switched on. Settings that do not fit together stop the start. */
    static Optional<ConsoleClient> of(OidcSettings settings) {
        if (settings.clientId().isEmpty() && settings.clientSecretFile().isPresent()) {
            throw new IllegalStateException("MUSTER_OIDC_CLIENT_SECRET_FILE needs MUSTER_OIDC_CLIENT_ID");
        }
        return settings.clientId()
                .map(id -> new ConsoleClient(
                        id,
                        settings.issuer()
                                .orElseThrow(() ->
                                        new IllegalStateException("MUSTER_OIDC_CLIENT_ID needs MUSTER_OIDC_ISSUER")),
                        settings.consoleUrl()
                                .filter(ORIGIN.asMatchPredicate())
                                .orElseThrow(() -> new IllegalStateException(
                                        "MUSTER_OIDC_CLIENT_ID needs MUSTER_CONSOLE_URL, the address at which browsers reach the console."
                                                + " It has no path, as in https://muster.example.com"))
                                .replaceFirst("/$", "")));
    }

    boolean isHttps() {
        return consoleUrl.startsWith("https:");
    }

    /** The address is a whole one, so that a visitor who came by another host name gets the cookies on the one to which the issuer returns. */
    PageRequest.IssuerLink link(String next) {
        String encoded = URLEncoder.encode(next, UTF_8);
        return new PageRequest.IssuerLink(
                issuer.getHost(),
                consoleUrl + OidcSignIn.START + (encoded.length() > MAX_NEXT ? "" : "?next=" + encoded));
    }
}
