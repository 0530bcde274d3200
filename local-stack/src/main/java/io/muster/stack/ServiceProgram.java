package io.muster.stack;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One of the four services. Each waits for Kafka and PostgreSQL by itself, so it can start beside them. */
final class ServiceProgram implements Program {
    /** Where the clouds' libraries look for the host's own identity, for accounts with ambient credentials. */
    private static final List<String> AMBIENT_PREFIXES = List.of("AWS_", "AZURE_", "IDENTITY_", "MSI_");

    private static final String PUBLIC_URL = "MUSTER_PUBLIC_URL";

    private final Service service;
    private final Path jar;
    private final ClassArchive archive;
    private final StackHome home;
    private final StackOptions options;

    ServiceProgram(Service service, Installation installation, StackHome home, StackOptions options) {
        this.service = service;
        this.jar = installation.serviceJar(service);
        this.home = home;
        this.options = options;
        this.archive = new ClassArchive(service.module(), jar.toString(), installation, home);
    }

    static Map<String, String> settings(Service service, StackHome home, StackOptions options) {
        Ports ports = options.ports();
        Map<String, String> settings = new HashMap<>(Map.of(
                "MUSTER_HOST",
                Ports.HOST,
                "MUSTER_PORT",
                Integer.toString(ports.of(service)),
                "MUSTER_KAFKA",
                Ports.address(ports.kafka()),
                "MUSTER_DB_URL",
                "jdbc:postgresql://" + Ports.address(ports.postgres()) + "/" + service.database()
                        + "?prepareThreshold=5",
                "MUSTER_TOKEN_FILE",
                home.tokenFile().toString(),
                "MUSTER_TOKENS_DIR",
                tokens(home).toString(),
                "MUSTER_DB_USER",
                service.database(),
                "MUSTER_DB_PASSWORD_FILE",
                home.passwordFile(service.database()).toString()));

        settings.put("MUSTER_ACCESS_FILE", home.root().resolve("access.yaml").toString());
        settings.put("MUSTER_ACCESS_FILE_OPTIONAL", "true");
        if (service == Service.REQUEST) {
            settings.put(
                    "MUSTER_NOTIFY_FILE", home.root().resolve("notify.yaml").toString());
            settings.put("MUSTER_NOTIFY_FILE_OPTIONAL", "true");
        }
        String key = home.keyFile().toString();
        String accounts = Objects.requireNonNullElse(options.accountsFile(), home.simulator() + "/accounts.yaml");
        settings.putAll(
                switch (service) {
                    case REQUEST -> Map.of("MUSTER_KEY_FILE", key, "MUSTER_STATUS_URL", ports.url(Service.STATUS));

                    // A fixed replica name is safe, since a home never has two provisioners at once.
                    case PROVISIONER ->
                        Map.of(
                                "MUSTER_KEY_FILE",
                                key,
                                "MUSTER_ACCOUNTS_FILE",
                                accounts,
                                "MUSTER_REPLICA",
                                "local",
                                PUBLIC_URL,
                                ports.url(Service.REQUEST));
                    // The console explains a pasted error by the classifier's rules.
                    case CLASSIFIER, STATUS ->
                        Map.of("MUSTER_POLICY_FILE", home.policyFile().toString());
                });
        return settings;
    }

    private static Path tokens(StackHome home) {
        return home.root().resolve("tokens");
    }

    /** The settings that {@code up} passes on from its own environment. Real instances cannot reach a loopback address, so the user may name a proxy's. */
    static Map<String, String> passedOn(Map<String, String> environment) {
        return Stream.of(PUBLIC_URL, "MUSTER_KEEP_HISTORY")
                .filter(name -> !environment.getOrDefault(name, "").isBlank())
                .collect(Collectors.toMap(name -> name, environment::get));
    }

    static Map<String, String> ambientIdentity(Map<String, String> environment) {
        return environment.entrySet().stream()
                .filter(variable -> AMBIENT_PREFIXES.stream().anyMatch(variable.getKey()::startsWith))
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    @Override
    public String name() {
        return service.module();
    }

    @Override
    public StopOrder tier() {
        return StopOrder.SERVICES;
    }

    /** The simulator writes the accounts file. */
    @Override
    public Set<String> needs() {
        return service == Service.PROVISIONER && options.runsSimulator() ? Set.of(Simulator.NAME) : Set.of();
    }

    @Override
    public Command prepare() throws IOException {
        Files.createDirectories(tokens(home));
        Command command = archive.java(512)
                // Under load the heap grows in large steps, so that collections stay rare.
                .with("-XX:MinHeapFreeRatio=80", "-XX:MaxHeapFreeRatio=100")
                .with("-jar", jar.toString())
                .with(settings(service, home, options))
                .with(passedOn(System.getenv()));
        boolean reachesRealClouds = service == Service.PROVISIONER && !options.runsSimulator();
        return reachesRealClouds ? command.with(ambientIdentity(System.getenv())) : command;
    }

    @Override
    public boolean isReady(long pid) {
        return Probes.answersOk(options.ports().url(service) + "/q/health/ready");
    }

    @Override
    public Optional<ClassArchive> classArchive() {
        return Optional.of(archive);
    }
}
