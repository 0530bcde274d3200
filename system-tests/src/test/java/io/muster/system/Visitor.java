package io.muster.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Somebody at the console without a browser, and so without scripts. */
public record Visitor(String url, String cookie) {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private static final Pattern CSRF = Pattern.compile("name=\"csrf\" value=\"(\\w+)\"");

    static Visitor stranger(String url) {
        return new Visitor(url, "");
    }

    public static Visitor signedIn(String url, String token) {
        HttpResponse<String> answer = Stack.soon()
                .until(
                        () -> stranger(url).post("/console/sign-in", "token=" + URLEncoder.encode(token, UTF_8)),
                        each -> each.statusCode() == 303);
        return new Visitor(url, header(answer, "Set-Cookie").replaceFirst(";.*", ""));
    }

    static String header(HttpResponse<String> answer, String name) {
        return answer.headers().firstValue(name).orElse("");
    }

    public HttpResponse<String> get(String path, String... headers) {
        return send(HttpRequest.newBuilder(URI.create(url + path)), headers);
    }

    HttpResponse<String> post(String path, String form, String... headers) {
        return send(
                HttpRequest.newBuilder(URI.create(url + path))
                        .header("Content-Type", "application/x-www-form-urlencoded")
                        .POST(HttpRequest.BodyPublishers.ofString(form)),
                headers);
    }

    /** Posts as a page of this session would. */
    HttpResponse<String> submit(String path, String form, String... headers) {
        return post(path, form + "&csrf=" + csrf(), headers);
    }

    String csrf() {
        Matcher field = CSRF.matcher(get("/console/explain").body());
        assertThat(field.find()).isTrue();
        return field.group(1);
    }

    private HttpResponse<String> send(HttpRequest.Builder request, String... headers) {
        request.timeout(Duration.ofMinutes(1)).header("Cookie", cookie);
        try {
            return HTTP.send(
                    (headers.length == 0 ? request : request.headers(headers)).build(),
                    HttpResponse.BodyHandlers.ofString());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }
}
