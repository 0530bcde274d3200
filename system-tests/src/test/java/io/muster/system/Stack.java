package io.muster.system;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.muster.simulator.SimulatorClient;
import io.muster.simulator.openstack.control.OpenStackLedger;
import io.muster.stack.LocalStack;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** A whole stack, used as an outsider would: through {@code ./muster}, HTTP and plain JSON. Its home is under {@code target/}. */
public final class Stack implements AutoCloseable {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private final Path checkout;
    public final Path home;

    public final int port = LocalStack.freePort();
    private final List<String> up = new ArrayList<>(List.of("up", "--detach", "--port", String.valueOf(port)));

    public record Answer(int status, String type, String body) {
        public JsonNode json() {
            return parse(body);
        }
    }

    private Stack(Path checkout, Path home) {
        this.checkout = checkout;
        this.home = home;
    }

    public static Stack start(String... options) {
        Stack stack = create(options);
        stack.up();
        return stack;
    }

    /** One whose accounts file has these lines. It stands in the {@code folder}, with the files that it names. */
    static Stack withAccounts(Path folder, String... accounts) throws IOException {
        return start(
                "--accounts",
                Files.writeString(folder.resolve("accounts.yaml"), "accounts: {" + String.join(", ", accounts) + "}")
                        .toString());
    }

    /** One that has this line in its {@code config/application.properties}. */
    public static Stack withSetting(String line) throws IOException {
        Stack stack = create();
        Files.createDirectories(stack.home.resolve("config"));
        stack.write("config/application.properties", line);
        stack.up();
        return stack;
    }

    /** One with an empty home, which is not up yet. */
    static Stack create(String... options) {
        return createFrom(Program.CHECKOUT, options);
    }

    /** The same, of the release that is built in that checkout. */
    public static Stack createFrom(Path checkout, String... options) {
        try {
            Stack stack = new Stack(checkout, Program.newFolder("home"));
            stack.up.addAll(List.of(options));
            return stack;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static ConditionFactory soon() {
        return Awaitility.await()
                .atMost(Duration.ofMinutes(2))
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(200))
                .pollInSameThread();
    }

    public static JsonNode parse(String json) {
        try {
            return JSON.readTree(json);
        } catch (IOException e) {
            throw new AssertionError("Not JSON: " + json, e);
        }
    }

    static List<JsonNode> items(JsonNode array) {
        return array.valueStream().toList();
    }

    static List<String> texts(Iterable<JsonNode> nodes, String pointer) {
        List<String> texts = new ArrayList<>();
        nodes.forEach(node -> texts.add(node.at(pointer).asText()));
        return texts;
    }

    /** A fleet of one entry on the simulated OpenStack, with the same name as the entry. */
    static String fleet(String name, int count) {
        return """
                {"fleet": "%s", "name": "%s", "count": %d, "account": "sim-openstack", "image": "base", "size": "small", "network": "private"}""".formatted(name, name, count);
    }

    /** With more keys, as members of a JSON object. */
    static String fleet(String name, int count, String more) {
        return fleet(name, count).replace("}", ", " + more + "}");
    }

    static String withId(String request, String id) {
        return request.replaceFirst("\\{", "{\"requestId\": \"" + id + "\", ");
    }

    public void up() {
        muster(up.toArray(String[]::new)).succeeded();
    }

    public Program.Result muster(String... arguments) {
        return musterWithInput("", arguments);
    }

    /** {@code ./muster apply}, with the fleet on standard input. */
    Program.Result musterApply(String fleet, String... options) {
        return musterWithInput(
                fleet,
                Stream.concat(Stream.of("apply", "-"), Stream.of(options)).toArray(String[]::new));
    }

    Program.Result musterWithInput(String input, String... arguments) {
        List<String> command =
                new ArrayList<>(List.of(checkout.resolve("muster").toString()));
        command.addAll(List.of(arguments));
        return Program.run(Map.of("MUSTER_HOME", home.toString(), "MUSTER_NO_BUILD", "1"), input, command);
    }

    /** A program of {@code examples/}, as its README runs it. Its first argument is the broker. */
    Program.Result runExample(String file, String... arguments) {
        Stream<String> java = Stream.of(
                Program.ofThisJdk("java"),
                "-cp",
                Program.CHECKOUT.resolve("local-stack/target/kafka") + "/*",
                Program.CHECKOUT.resolve("examples").resolve(file).toString(),
                about("/kafka"));
        return Program.run(
                Map.of(), "", Stream.concat(java, Stream.of(arguments)).toList());
    }

    public String read(String file) {
        try {
            return Files.readString(home.resolve(file)).strip();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Replaces the file at once, so that no service sees half of it. */
    public void write(String file, String text) {
        try {
            Files.move(
                    Files.writeString(home.resolve("draft"), text), home.resolve(file), StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A value of {@code stack.json}. */
    public String about(String pointer) {
        return parse(read("stack.json")).at(pointer).asText();
    }

    Processes processes() {
        return new Processes(this);
    }

    public SimulatorClient simulator() {
        return new SimulatorClient(URI.create(about("/simulator")));
    }

    List<OpenStackLedger.ServerEntry> servers(String entry) {
        return simulator().openStack().ledger().servers().stream()
                .filter(server -> server.name().startsWith(entry + "-"))
                .toList();
    }

    public Answer call(String method, String path, String body, String... headers) {
        List<String> all = new ArrayList<>(List.of("Authorization", "Bearer " + read("token")));
        all.addAll(List.of(headers));
        return callAt(about("/url") + path, method, body, all.toArray(String[]::new));
    }

    Answer callAs(String token, String method, String path, String body) {
        return callAt(about("/url") + path, method, body, "Authorization", "Bearer " + token);
    }

    public JsonNode pool(String name) {
        return get("/v1/pools/" + name).json();
    }

    public String poolState(String name) {
        return pool(name).path("state").asText();
    }

    public void awaitPool(String name, String state) {
        awaitPool(name, state, soon());
    }

    public void awaitPool(String name, String state, ConditionFactory wait) {
        wait.untilAsserted(() -> {
            JsonNode pool = pool(name);
            assertThat(pool.path("state").asText()).as("%s", pool).isEqualTo(state);
        });
    }

    public List<String> urlsOfBothReplicas() {
        return List.of(about("/url"), Service.REQUEST.secondUrl(this));
    }

    public JsonNode status(String name) {
        return get("/v1/machines/" + name).json();
    }

    /** The lines of the event stream at {@code url}, which is that of a request-service. */
    Stream<String> events(String url, String query) throws IOException, InterruptedException {
        HttpResponse<Stream<String>> response = HTTP.send(
                HttpRequest.newBuilder(URI.create(url + "/v1/events?" + query))
                        .timeout(Duration.ofMinutes(1))
                        .header("Authorization", "Bearer " + read("token"))
                        .build(),
                HttpResponse.BodyHandlers.ofLines());
        assertThat(response.statusCode()).isEqualTo(200);
        assertThat(response.headers().firstValue("Content-Type").orElseThrow()).startsWith("text/event-stream");
        return response.body();
    }

    public Answer get(String path) {
        return call("GET", path, "");
    }

    public Answer apply(String fleet, String... headers) {
        return call("POST", "/v1/machines", fleet, headers);
    }

    public Answer destroyFleet(String fleet) {
        return call("DELETE", "/v1/machines?fleet=" + fleet, "");
    }

    /** The status is 0 if nothing answers. */
    public static Answer callAt(String url, String method, String body, String... headers) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(url))
                .timeout(Duration.ofMinutes(1))
                .method(method, HttpRequest.BodyPublishers.ofString(body));
        try {
            HttpResponse<String> response = HTTP.send(
                    (headers.length == 0 ? request : request.headers(headers)).build(),
                    HttpResponse.BodyHandlers.ofString());
            return new Answer(
                    response.statusCode(),
                    response.headers().firstValue("Content-Type").orElse(""),
                    response.body());
        } catch (IOException e) {
            return new Answer(0, "", "{}");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }

    public List<JsonNode> machines(String fleet) {
        return items(get("/v1/machines?limit=1000&fleet=" + fleet).json().path("machines"));
    }

    List<JsonNode> history(String name) {
        return items(get("/v1/machines/" + name + "/history?limit=1000").json().path("events"));
    }

    /** As the service's own role. Its tables need no schema's name. */
    Connection database(String service) throws SQLException {
        return DriverManager.getConnection(
                "jdbc:postgresql://127.0.0.1:" + (port + 6) + "/" + service + "?currentSchema=" + service,
                service,
                read("secrets/" + service + ".password"));
    }

    /** The first column of what the statement returns, if anything. */
    public List<String> sql(String service, String sql) {
        try (Connection database = database(service)) {
            return DatabaseDump.column(database, sql);
        } catch (SQLException e) {
            throw new AssertionError(sql, e);
        }
    }

    /** Rebuilds the services' databases side by side. */
    public void rebuild(String... services) {
        Stream.of(services)
                .map(service ->
                        CompletableFuture.supplyAsync(() -> muster("rebuild", service), job -> new Thread(job).start()))
                .toList()
                .forEach(rebuild -> rebuild.join().succeeded());
    }

    /** The console's counts are kept up by differences, so one that is missed would stay for good. */
    void assertHeadcountIsTrue() {
        String counted = "select concat_ws(' ', fleet, account, phase, coalesce(concern, ''), count(*)) from listing"
                + " group by fleet, account, phase, concern";
        String kept =
                "select concat_ws(' ', fleet, account, phase, concern, machines) from headcount where machines <> 0";
        assertThat(sql("status", kept)).isNotEmpty().containsExactlyInAnyOrderElementsOf(sql("status", counted));
    }

    List<JsonNode> awaitAll(String fleet, int count, String phase) {
        soon().untilAsserted(() ->
                assertThat(texts(machines(fleet), "/phase")).hasSize(count).containsOnly(phase));
        return machines(fleet);
    }

    void awaitPhase(String name, String phase) {
        soon().untilAsserted(() ->
                assertThat(status(name).path("phase").asText()).as(name).isEqualTo(phase));
    }

    /** For a {@link #fleet}: all are provisioned, and the cloud has their servers and no other. */
    void awaitEachMadeOnce(String fleet, int count) {
        List<JsonNode> machines = awaitAll(fleet, count, "provisioned");
        assertThat(servers(fleet))
                .extracting(OpenStackLedger.ServerEntry::id)
                .containsExactlyInAnyOrderElementsOf(texts(machines, "/instanceId"));
    }

    @Override
    public void close() {
        muster("down").succeeded();
    }

    static void assertProblem(Answer answer, int status, String detail) {
        assertThat(answer.status()).as(answer.body()).isEqualTo(status);
        assertThat(answer.type()).startsWith("application/problem+json");
        assertThat(answer.json().path("status").asInt()).isEqualTo(status);
        assertThat(answer.json().path("detail").asText()).contains(detail);
    }
}
