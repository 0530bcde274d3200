package io.muster.system;

import static io.muster.system.Stack.assertProblem;
import static io.muster.system.Stack.fleet;
import static io.muster.system.Stack.soon;
import static io.muster.system.Stack.texts;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpServer;
import io.muster.simulator.control.Effect;
import io.muster.simulator.control.Fault;
import io.opentelemetry.proto.collector.trace.v1.ExportTraceServiceRequest;
import io.opentelemetry.proto.trace.v1.Span;
import io.opentelemetry.proto.trace.v1.Status;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.extension.ExtendWith;

/** Restarts request-service with all that is off by default: OIDC, traces, JSON logs, and a rate limit within reach. */
@ExtendWith(SharedStack.class)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class OptionsIT {
    private static final String SETTINGS = "config/application.properties";
    private static final String LOG = "logs/request-service.log";

    private final Stack stack;
    private final List<Span> spans = new CopyOnWriteArrayList<>();
    private final LoopbackIssuer issuer = new LoopbackIssuer();
    private final HttpServer receiver =
            HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    private String formerLog;

    OptionsIT(Stack stack) throws IOException, GeneralSecurityException {
        this.stack = stack;
    }

    @BeforeAll
    void turnOn() throws IOException {
        receiver.createContext("/v1/traces", exchange -> {
            ExportTraceServiceRequest.parseFrom(exchange.getRequestBody()).getResourceSpansList().stream()
                    .flatMap(resource -> resource.getScopeSpansList().stream())
                    .forEach(scope -> spans.addAll(scope.getSpansList()));
            exchange.sendResponseHeaders(200, -1);
            exchange.close();
        });
        receiver.start();
        formerLog = stack.read(LOG);
        Files.createDirectories(stack.home.resolve("config"));
        stack.write("config/issuer.pem", issuer.identity.certificate());
        restartWith("""
                MUSTER_OIDC_ISSUER=%s
                MUSTER_OIDC_AUDIENCE=muster
                MUSTER_OIDC_CA_FILE=config/issuer.pem
                MUSTER_OIDC_ROLES_CLAIM=realm_access/roles
                MUSTER_OIDC_READER_ROLE=staff
                MUSTER_OTLP_URL=http://127.0.0.1:%d
                MUSTER_LOG_JSON=true
                MUSTER_RATE_LIMIT=10
                """.formatted(issuer.url, receiver.getAddress().getPort()));
    }

    @AfterAll
    void turnOff() {
        restartWith("");
        issuer.close();
        receiver.stop(0);
    }

    private void restartWith(String settings) {
        stack.write(SETTINGS, settings);
        stack.processes().terminate("request-service");
        soon().until(() -> stack.get("/q/health/ready").status() == 200);
    }

    private Stack.Answer read(ObjectNode claims) throws GeneralSecurityException {
        return stack.callAs(issuer.sign(claims), "GET", "/v1/holds", "");
    }

    @Test
    void anIssuersTokenIsCheckedOnceTheIssuerAnswersAndItsRolesSayWhatItMayDo() throws Exception {
        ObjectNode ann = issuer.claims("ann", "staff");
        assertProblem(read(ann), 503, "issuer does not answer");
        assertThat(stack.get("/v1/holds").status()).isEqualTo(200);

        issuer.open();
        soon().until(() -> read(ann).status() == 200);

        assertProblem(read(ann.deepCopy().put("aud", "another-application")), 401, "unknown");
        assertProblem(read(ann.deepCopy().put("iss", issuer.url + "2")), 401, "unknown");
        assertProblem(read(ann.deepCopy().put("exp", Instant.now().getEpochSecond() - 120)), 401, "expired");
        assertProblem(read(ann.deepCopy().without("exp")), 401, "unknown");
        assertProblem(stack.callAs("not.a.token", "GET", "/v1/holds", ""), 401, "unknown");
        try (LoopbackIssuer another = new LoopbackIssuer()) {
            assertProblem(stack.callAs(another.sign(ann), "GET", "/v1/holds", ""), 401, "unknown");
        }
        assertProblem(read(issuer.claims("guest")), 403, "`oidc:guest` has no role");
        assertProblem(
                stack.callAs(issuer.sign(ann), "POST", "/v1/machines", fleet("signed", 2)),
                403,
                "`oidc:ann` may only read");

        String writer = issuer.sign(issuer.claims("bo", "muster-writer"));
        assertThat(stack.callAs(writer, "POST", "/v1/machines", fleet("signed", 1))
                        .status())
                .isEqualTo(202);
        stack.awaitAll("signed", 1, "provisioned");
        assertThat(texts(stack.history("signed-1"), "/actor")).startsWith("oidc:bo");
        assertThat(stack.read(LOG)).doesNotContain(writer.substring(writer.lastIndexOf('.')));
    }

    @Test
    void aCallerPastItsRateWaitsAloneAndStrangersUseUpNobodysShare() throws Exception {
        String token = UUID.randomUUID().toString();
        stack.write("tokens/eager.read", token);
        HttpClient http =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
        HttpRequest eager = HttpRequest.newBuilder(URI.create(stack.about("/url") + "/v1/nothing"))
                .header("Authorization", "Bearer " + token)
                .build();

        HttpResponse<String> refusal = soon().pollInterval(Duration.ofMillis(1))
                .until(
                        () -> http.send(eager, HttpResponse.BodyHandlers.ofString()),
                        answer -> answer.statusCode() == 429);
        assertThat(refusal.headers().firstValue("Retry-After")).contains("1");
        assertThat(refusal.body()).contains("`eager` may make 10 requests a second");

        assertThat(IntStream.range(0, 200)
                        .map(each -> stack.callAs("wrong-" + each, "GET", "/v1/holds", "")
                                .status()))
                .containsOnly(401);
        assertThat(stack.get("/v1/holds").status()).isEqualTo(200);
        soon().until(() -> stack.callAs(token, "GET", "/v1/holds", "").status() == 200);
        Files.delete(stack.home.resolve("tokens/eager.read"));
    }

    @Test
    void oneTraceLeadsFromTheRequestThroughAFailureToProvisioned() {
        stack.simulator().openStack().inject(Fault.once("nova.createServer", new Effect.Answer(429, """
                {"overLimit": {"code": 429, "message": "This request was rate-limited."}}""")));
        String id = stack.apply(fleet("traced", 1))
                .json()
                .at("/machines/0/uid")
                .asText()
                .replace("-", "");

        List<Span> trace = soon().until(
                        () -> spans.stream()
                                .filter(span -> HexFormat.of()
                                        .formatHex(span.getTraceId().toByteArray())
                                        .equals(id))
                                .toList(),
                        found -> found.stream().anyMatch(span -> span.getName().equals("provision")));
        Span root = trace.get(trace.size() - 1);
        List<Span> steps = trace.subList(0, trace.size() - 1);

        assertThat(root.getParentSpanId()).isEmpty();
        assertThat(root.toString()).contains("traced-1", "provisioned");
        assertThat(steps).extracting(Span::getParentSpanId).containsOnly(root.getSpanId());
        assertThat(steps)
                .extracting(Span::getName)
                .containsSubsequence("start", "create", "classify", "create", "await-instance");
        assertThat(steps)
                .filteredOn(span -> span.getStatus().getCode() == Status.StatusCode.STATUS_CODE_ERROR)
                .singleElement()
                .satisfies(span -> assertThat(span.getStatus().getMessage()).contains("rate-limited"));
        assertThat(steps)
                .filteredOn(span -> span.getName().equals("classify"))
                .singleElement()
                .asString()
                .contains("throttled");
        assertThat(steps.get(0).getStartTimeUnixNano()).isEqualTo(root.getStartTimeUnixNano());
        assertThat(steps.get(steps.size() - 1).getEndTimeUnixNano()).isEqualTo(root.getEndTimeUnixNano());
        assertThat(stack.servers("traced")).hasSize(1);
    }

    @Test
    void theLogIsJsonLinesNowAndSaidNothingOfOidcOrTracesBefore() {
        List<String> lines = stack.read(LOG)
                .substring(formerLog.length())
                .lines()
                .dropWhile(line -> !line.startsWith("{"))
                .toList();

        assertThat(lines.stream().map(Stack::parse))
                .allMatch(line -> line.path("service").asText().equals("request-service")
                        && line.has("level")
                        && line.has("timestamp"))
                .anyMatch(line -> line.path("message").asText().contains("started in"));
        assertThat(formerLog.lines().filter(line -> !line.contains("Installed features")))
                .noneMatch(line -> line.matches("(?i).*(oidc|otlp|opentelemetry).*"));
    }
}
