package io.muster.system;

import static io.muster.system.Stack.fleet;
import static io.muster.system.Stack.soon;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.muster.simulator.Simulator;
import io.muster.simulator.control.Effect;
import io.muster.simulator.control.Fault;
import io.muster.simulator.http.SelfSigned;
import io.muster.stack.SecuredServers;
import java.io.IOException;
import java.io.StringReader;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.sql.DriverManager;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;

/** The services, set up as docs/guides/security.md says, on a broker with exactly its ACLs and a database that insists on TLS. */
@Tag("secure")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class SecureIT {
    private static final List<String> SERVICES =
            Stream.of(Service.values()).map(Service::module).toList();
    private static final String PROGRAM = "your-program";

    private SecurityManual manual;
    private SecuredServers servers;
    private Simulator simulator;
    private Admin admin;
    private HttpClient https;
    private Path authority;

    @BeforeAll
    void start() throws Exception {
        manual = SecurityManual.read();
        servers = new SecuredServers(Program.newFolder("home"));
        servers.start(Stream.concat(SERVICES.stream(), Stream.of(PROGRAM)).toList());
        authority = servers.home.root().resolve("ca.pem");
        simulator = Simulator.start(servers.home.simulator(), Clock.systemUTC());
        admin = Admin.create(Map.of("bootstrap.servers", servers.kafkaForAdmin()));
        admin.createAcls(manual.acls()).all().get(2, TimeUnit.MINUTES);
        Files.createDirectory(servers.home.root().resolve("tokens"));
        for (String service : SERVICES) {
            servers.startService(service, service, settings(service, SecuredServers.password(service)));
        }
        https = HttpClient.newBuilder().sslContext(trusting(servers.identity)).build();
        soon().atMost(Duration.ofMinutes(4))
                .ignoreExceptions()
                .until(() ->
                        SERVICES.stream().allMatch(service -> health(service).statusCode() == 200));
    }

    @AfterAll
    void stop() throws Exception {
        servers.close();
        simulator.close();
        admin.close(Duration.ZERO);
    }

    @Test
    @Order(1)
    void everyPathThroughKafkaWorksWithTheDocumentedRights() throws Exception {
        simulator
                .openStack()
                .inject(Fault.once(
                        "nova.createServer", new Effect.Answer(429, "{\"overLimit\": {\"message\": \"Slow down.\"}}")));
        CompletableFuture<Boolean> streamed = https.sendAsync(
                        request("request-service", "GET", "/v1/events", ""), HttpResponse.BodyHandlers.ofLines())
                .thenApplyAsync(stream -> stream.body().anyMatch(line -> line.contains("\"provisioned\"")));

        publish(program(), "muster.requests", fleet("safe", 1));
        soon().until(() -> call("GET", "/v1/machines/safe-1", "").body().contains("\"provisioned\""));

        assertThat(simulator.openStack().ledger().servers()).hasSize(1);
        assertThat(call("GET", "/v1/machines/safe-1/history", "").body()).contains("RetryScheduled");
        assertThat(streamed).succeedsWithin(Duration.ofMinutes(1)).isEqualTo(true);
        assertThat(call("POST", "/v1/accounts/sim-aws/pause", "").statusCode()).isEqualTo(200);
        publish(program(), "muster.requests", "nonsense");
        for (String topic : List.of("muster.events", "muster.pauses", "muster.accounts")) {
            publish(Map.of("bootstrap.servers", servers.kafkaForAdmin()), topic, "nonsense");
        }
        soon().until(() -> Stack.parse(call("POST", "/v1/replays", "{\"deadLetters\": true, \"dryRun\": true}")
                                .body())
                        .path("deadLetters")
                        .size()
                == 4);
        assertThat(servers.log("kafka").lines().filter(line -> line.contains(" is Denied ")))
                .allMatch(
                        line -> line.matches(
                                ".*operation = (Create|CREATE|Describe(Configs)?|DESCRIBE(_CONFIGS)?|IdempotentWrite|IDEMPOTENT_WRITE) .*"));
    }

    @Test
    @Order(0)
    void aPlanReachesTheCloud() {
        String plan = call("POST", "/v1/plans", fleet("planned", 1).replace("base", "absent"))
                .body();

        assertThat(Stack.parse(plan).at("/machines/0/error/message").asText()).contains("absent");
    }

    @Test
    @Order(2)
    void theServersRefuseWhatIsNotDocumented() {
        assertThatThrownBy(() -> publish(program(), "muster.events", "nonsense"))
                .hasCauseInstanceOf(TopicAuthorizationException.class);
        assertThatThrownBy(() ->
                        DriverManager.getConnection(servers.database("status") + "?sslmode=disable", "status", "any"))
                .hasMessageContaining("no encryption");
        assertThat(Stack.callAt("http://127.0.0.1:" + servers.port(0) + "/q/health", "GET", "")
                        .status())
                .isZero();
    }

    @Test
    @Order(3)
    void aWrongPasswordOrAStrangersCertificateIsNamedInTheLog() throws Exception {
        Path stranger = servers.write(
                "stranger.pem", SelfSigned.generate("127.0.0.1", "EC").certificate());
        Map<String, String> wrongPassword = settings("classifier-service", "mistyped-password");
        Map<String, String> wrongServer = settings("classifier-service", "mistyped-password");
        wrongServer.put(
                "MUSTER_DB_URL", servers.database("classifier") + "?sslmode=verify-full&sslrootcert=" + stranger);

        servers.startService("wrong-password", "classifier-service", wrongPassword);
        servers.startService("wrong-server", "classifier-service", wrongServer);

        soon().until(() -> servers.log("wrong-password").contains("invalid credentials"));
        soon().until(() -> servers.log("wrong-server").contains("SSL error"));
        servers.stop("wrong-password");
        servers.stop("wrong-server");
        assertThat(servers.log("wrong-password")).doesNotContain("mistyped-password");
        for (String service : SERVICES) {
            assertThat(servers.log(service)).doesNotContain(SecuredServers.password(service));
        }
    }

    @Test
    @Order(4)
    void readinessAndMetricsShowALostRightADeadProvisionerAndADeadBroker() throws Exception {
        servers.stop("provisioner-service");
        admin.deleteAcls(manual.acls().stream()
                        .filter(acl -> acl.entry().operation() == AclOperation.WRITE
                                && acl.pattern().name().equals("muster.status"))
                        .map(AclBinding::toFilter)
                        .toList())
                .all()
                .get(1, TimeUnit.MINUTES);
        assertThat(call("POST", "/v1/machines", fleet("stuck", 3)).statusCode()).isEqualTo(202);

        soon().until(() -> health("status-service").body().contains("Nothing of the outbox has been published"));
        assertThat(health("status-service").statusCode()).isEqualTo(503);
        assertThat(scrape("status-service").sum("muster_outbox_lag_records")).isEqualTo(3);
        soon().until(() -> scrape("request-service").sum("muster_overdue_steps", "waits_for=provisioner-service") == 3);
        assertThat(health("classifier-service").statusCode()).isEqualTo(200);

        servers.stop("kafka");
        soon().until(() -> health("classifier-service").body().contains("Kafka does not give muster.events"));
        assertThat(scrape("classifier-service").sum("muster_working")).isZero();
    }

    private Map<String, String> settings(String service, String kafkaPassword) throws IOException {
        String pem = servers.home.root().resolve("server.pem").toString();
        Path kafka = servers.write(
                UUID.randomUUID() + ".properties", manual.kafkaSettings(service, kafkaPassword, authority));
        return new HashMap<>(Map.of(
                "MUSTER_KAFKA_SETTINGS_FILE",
                kafka.toString(),
                "MUSTER_DB_URL",
                servers.database(service.replace("-service", "")) + "?sslmode=verify-full&sslrootcert=" + authority,
                "MUSTER_STATUS_URL",
                url("status-service"),
                "QUARKUS_HTTP_SSL_PORT",
                String.valueOf(servers.port(SERVICES.indexOf(service))),
                "QUARKUS_HTTP_INSECURE_REQUESTS",
                "disabled",
                "QUARKUS_HTTP_SSL_CERTIFICATE_FILES",
                authority.toString(),
                "QUARKUS_HTTP_SSL_CERTIFICATE_KEY_FILES",
                pem,
                "QUARKUS_REST_CLIENT_TLS_CONFIGURATION_NAME",
                "status",
                "QUARKUS_TLS_STATUS_TRUST_STORE_PEM_CERTS",
                authority.toString()));
    }

    private Map<String, Object> program() throws IOException {
        Properties file = new Properties();
        file.load(new StringReader(manual.kafkaSettings(PROGRAM, SecuredServers.password(PROGRAM), authority)));
        Map<String, Object> settings = new HashMap<>(Map.of("bootstrap.servers", servers.kafka()));
        file.stringPropertyNames().forEach(name -> settings.put(name, file.getProperty(name)));
        return settings;
    }

    private static void publish(Map<String, Object> settings, String topic, String value) throws Exception {
        try (var producer = new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer())) {
            producer.send(new ProducerRecord<>(topic, "any-key", value)).get(1, TimeUnit.MINUTES);
        }
    }

    private String url(String service) {
        return "https://127.0.0.1:" + servers.port(SERVICES.indexOf(service));
    }

    private HttpRequest request(String service, String method, String path, String body) {
        return HttpRequest.newBuilder(URI.create(url(service) + path))
                .timeout(Duration.ofMinutes(1))
                .header("Authorization", "Bearer " + servers.home.readToken())
                .method(method, HttpRequest.BodyPublishers.ofString(body))
                .build();
    }

    private HttpResponse<String> send(HttpRequest request) {
        return https.sendAsync(request, HttpResponse.BodyHandlers.ofString()).join();
    }

    private HttpResponse<String> call(String method, String path, String body) {
        return send(request("request-service", method, path, body));
    }

    private HttpResponse<String> health(String service) {
        return send(request(service, "GET", "/q/health/ready", ""));
    }

    private Scrape scrape(String service) {
        return new Scrape(send(request(service, "GET", "/q/metrics", "")).body());
    }

    static SSLContext trusting(SelfSigned identity) throws GeneralSecurityException, IOException {
        TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trust.init(identity.keyStore(new char[0]));
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(null, trust.getTrustManagers(), null);
        return context;
    }
}
