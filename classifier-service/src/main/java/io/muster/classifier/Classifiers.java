package io.muster.classifier;

import io.muster.core.policy.Classifier;
import io.muster.core.policy.PolicyFile;
import io.muster.engine.Engine;
import io.muster.engine.Service;
import io.muster.engine.classifier.ClassifierService;
import io.muster.engine.runtime.Loop;
import io.muster.messaging.runtime.WatchedFile;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Random;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jboss.logging.Logger;

/** Gives the classifier of the moment, under the operator's file if there is one. */
@Singleton
class Classifiers {
    private static final Logger LOG = Logger.getLogger(Classifiers.class);

    private static final PolicyFile SHIPPED = PolicyFile.absent();

    /** A file that is broken from the start leaves the shipped policy in force, since failures must still be answered. */
    static final WatchedFile.Kind<PolicyFile> POLICY =
            new WatchedFile.Kind<>("policy", PolicyFile::parse, SHIPPED, SHIPPED);

    private final Random random = new Random();

    private final Optional<WatchedFile<PolicyFile>> watched;
    private final Optional<Loop> watcher;

    Classifiers(@ConfigProperty(name = "muster.classifier.policy-file") Optional<Path> file) {
        watched = file.map(path -> new WatchedFile<>(path, POLICY, LOG::info, LOG::error));
        watcher = watched.map(policy -> WatchedFile.watcher("policy-file", policy::refresh));
    }

    void start(@Observes StartupEvent start) {
        watcher.ifPresent(Loop::start);
    }

    void stop(@Observes ShutdownEvent stop) {
        watcher.ifPresent(Loop::stop);
    }

    @Produces
    @Singleton
    Service service(Engine engine) {
        return new ClassifierService(engine, this::current);
    }

    private Classifier current() {
        PolicyFile file = watched.map(WatchedFile::current).orElse(SHIPPED);
        return new Classifier(file.rules(), file.policy(), random);
    }
}
