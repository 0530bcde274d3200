package io.muster.request.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static org.apache.commons.text.StringEscapeUtils.escapeHtml4;

import io.muster.core.api.Problem;
import io.muster.core.api.ProblemException;
import io.muster.core.json.Json;
import io.muster.web.Access;
import io.muster.web.console.Visit;
import jakarta.inject.Singleton;
import jakarta.ws.rs.ProcessingException;
import jakarta.ws.rs.core.Response;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.eclipse.microprofile.rest.client.inject.RestClient;
import org.jspecify.annotations.Nullable;

/** Has status-service draw the console's pages. */
@Singleton
class Pages {
    private static final String HTML = "text/html; charset=utf-8";
    private static final String CACHE_CONTROL = "Cache-Control";
    private static final String UNDRAWN = """
            <!doctype html>
            <html lang="en"><meta charset="utf-8"><meta name="color-scheme" content="light dark">
            <meta name="viewport" content="width=device-width"><title>Muster</title>
            <main id="notice"><h1>%s</h1> <p>%s</p></main></html>
            """;

    private final PagesClient client;
    private final Access access;

    Pages(@RestClient PagesClient client, Access access) {
        this.client = client;
        this.access = access;
    }

    Response page(int status, String page, Map<String, List<String>> query, Visit visit) {
        return html(status, body(() -> client.page(access.header(), page, query, visit)));
    }

    /** The outcome of a write must be told even while status-service is down. */
    Response notice(int status, Visit.@Nullable Viewer viewer, Visit.Notice notice) {
        try {
            return page(status, "notice", Map.of(), Visit.of(viewer, List.of()).with(notice));
        } catch (ProblemException e) {
            return html(
                    status,
                    UNDRAWN.formatted(escapeHtml4(notice.title()), escapeHtml4(notice.detail()))
                            .getBytes(UTF_8));
        }
    }

    Response asset(String file) {
        return ask(
                () -> client.asset(access.header(), file),
                answer -> Response.ok(answer.readEntity(byte[].class), answer.getMediaType())
                        .header(CACHE_CONTROL, "public, max-age=31536000, immutable")
                        .build());
    }

    List<String> members(String concern) {
        return new String(body(() -> client.members(access.header(), concern)), UTF_8)
                .lines()
                .toList();
    }

    private static Response html(int status, byte[] page) {
        return Response.status(status)
                .type(HTML)
                .header(CACHE_CONTROL, "no-store")
                .entity(page)
                .build();
    }

    private static byte[] body(Supplier<Response> call) {
        return ask(call, answer -> requireNonNullElse(answer.readEntity(byte[].class), new byte[0]));
    }

    private static <T> T ask(Supplier<Response> call, Function<Response, T> reading) {
        try (Response answer = call.get()) {
            if (answer.getStatus() == 200) {
                return reading.apply(answer);
            }
            throw new ProblemException(Json.readWhole(answer.readEntity(byte[].class), Problem.class)
                    .filter(problem -> problem.status() != 401)
                    .orElseGet(() -> Problem.Kind.UNAVAILABLE.problem(
                            "status-service answers request-service with status " + answer.getStatus() + ".")));
        } catch (ProcessingException e) {
            throw Problem.Kind.UNAVAILABLE.exception(
                    "status-service does not answer. Machines are not affected; try again.");
        }
    }
}
