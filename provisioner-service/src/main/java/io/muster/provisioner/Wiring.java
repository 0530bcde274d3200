package io.muster.provisioner;

import static java.util.stream.Collectors.toSet;

import io.muster.clouds.common.accounts.AccountsFile;
import io.muster.core.spec.CloudKind;
import io.muster.core.spec.Vault;
import io.muster.core.text.Texts;
import io.muster.engine.Engine;
import io.muster.engine.runtime.Loop;
import io.muster.messaging.runtime.SecretFiles;
import io.muster.messaging.store.Database;
import io.muster.provisioning.cloud.SpecSecrets;
import io.muster.provisioning.runtime.Dispatcher;
import io.muster.provisioning.runtime.ProvisionerService;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import io.vertx.core.Vertx;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Default;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Set;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Readiness;

/** Puts the provisioner together, and tells it when its accounts file changes or another replica has steps for it. */
@Singleton
@Default
@Readiness
class Wiring implements HealthCheck {
    private static final Duration BETWEEN_FILE_READS = Duration.ofSeconds(1);

    private final ProvisionerService service;
    private final WakeUpNotifier notifier;
    private final Loop fileWatch;

    Wiring(Settings settings, Engine engine, Database database, WakeUpNotifier notifier, Vertx vertx) {
        this.notifier = notifier;
        Vault vault = new Vault(SecretFiles.read(settings.keyFile(), "MUSTER_KEY_FILE"));
        Set<CloudKind> served = settings.clouds()
                .map(names -> names.stream().map(Wiring::cloud).collect(toSet()))
                .orElseGet(() -> Set.copyOf(CloudKind.all()));
        AccountsFile file = new AccountsFile(settings.accountsFile(), served, engine.clock());
        service = new ProvisionerService(
                engine,
                new PostgresProvisionerTables(database),
                new Dispatcher.Settings(
                        settings.replica().orElseGet(engine.ids()),
                        served,
                        file,
                        new SpecSecrets(
                                vault,
                                settings.publicUrl().map(Wiring::publicUrl).orElse(null)),
                        new NetworkProber(vertx)),
                notifier::send);
        fileWatch = engine.scheduler().loop("accounts-file", () -> {
            if (file.refresh()) {
                service.dispatcher().roundSoon();
            }
            return BETWEEN_FILE_READS;
        });
    }

    @Produces
    @Singleton
    ProvisionerService service() {
        return service;
    }

    void start(@Observes StartupEvent start) {
        notifier.listen(service.dispatcher()::wake);
        fileWatch.start();
    }

    void stop(@Observes ShutdownEvent stop) {
        fileWatch.stop();
    }

    @Override
    public HealthCheckResponse call() {
        return HealthCheckResponse.named("accounts announced")
                .status(service.dispatcher().isReady())
                .build();
    }

    /** It goes into user data as it is, so it must mean nothing to a shell or to YAML. */
    private static String publicUrl(String given) {
        String url = given.strip();
        if (!url.matches("https?://[\\w.:/\\[\\]~%-]{1,180}")) {
            throw new IllegalArgumentException(
                    "MUSTER_PUBLIC_URL must be an http or https address of at most 180 characters, with no user or query in it");
        }
        return url;
    }

    private static CloudKind cloud(String name) {
        return CloudKind.parse(name.strip())
                .orElseThrow(() -> new IllegalArgumentException(
                        "MUSTER_CLOUDS names " + Texts.quoted(name) + "; the clouds are " + CloudKind.choices()));
    }
}
