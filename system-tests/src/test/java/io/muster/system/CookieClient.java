package io.muster.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.HttpCookie;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Keeps cookies as a browser does for one host. The JDK's own jar would send them back in a form that no browser uses. */
final class CookieClient {
    final Map<String, HttpCookie> cookies = new ConcurrentHashMap<>();

    private final HttpClient http;

    CookieClient(HttpClient http) {
        this.http = http;
    }

    /** The first group of the pattern in a page, as an attribute's value. */
    static String find(HttpResponse<String> page, String pattern) {
        Matcher found = Pattern.compile(pattern).matcher(page.body());
        assertThat(found.find()).as("%s in %s", pattern, page.body()).isTrue();
        return found.group(1).replace("&amp;", "&");
    }

    HttpResponse<String> get(String url, String... headers) {
        return send("GET", url, "", headers);
    }

    /** As from a page of the same origin. */
    HttpResponse<String> post(String url, String form) {
        return send(
                "POST",
                url,
                form,
                "Content-Type",
                "application/x-www-form-urlencoded",
                "Sec-Fetch-Site",
                "same-origin",
                "Origin",
                "https://" + URI.create(url).getAuthority());
    }

    /** Follows one redirect. */
    HttpResponse<String> follow(HttpResponse<String> redirect) {
        assertThat(redirect.statusCode()).as(redirect.body()).isIn(302, 303);
        return get(redirect.uri().resolve(Visitor.header(redirect, "Location")).toString());
    }

    HttpResponse<String> send(String method, String url, String body, String... headers) {
        URI address = URI.create(url);
        HttpRequest.Builder request = HttpRequest.newBuilder(address)
                .timeout(Duration.ofMinutes(1))
                .method(method, HttpRequest.BodyPublishers.ofString(body))
                .header("Cookie", cookiesFor(address));
        try {
            HttpResponse<String> answer = http.send(
                    (headers.length == 0 ? request : request.headers(headers)).build(),
                    HttpResponse.BodyHandlers.ofString());
            answer.headers().allValues("Set-Cookie").stream()
                    .flatMap(header -> HttpCookie.parse(header).stream())
                    .forEach(cookie -> cookies.put(cookie.getName(), cookie));
            cookies.values().removeIf(HttpCookie::hasExpired);
            return answer;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }

    private String cookiesFor(URI address) {
        return cookies.values().stream()
                .filter(cookie -> address.getPath().startsWith(cookie.getPath()))
                .map(cookie -> cookie.getName() + "=" + cookie.getValue())
                .collect(Collectors.joining("; "));
    }
}
