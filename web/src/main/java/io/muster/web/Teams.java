package io.muster.web;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.muster.core.access.AccessFile;
import io.muster.core.access.Rights;
import io.muster.engine.runtime.Loop;
import io.muster.messaging.runtime.WatchedFile;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.nio.file.Path;
import java.util.Optional;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jboss.logging.Logger;

/** Watches the access file, and says what rights it gives each caller. */
@Singleton
public class Teams {
    private static final Logger LOG = Logger.getLogger(Teams.class);

    private final Optional<WatchedFile<AccessFile>> file;
    private final Optional<Loop> watcher;

    /** A file that is missing, as after a mount that failed, must not let everybody in. Only {@code muster up} names one that need not exist. */
    Teams(
            @ConfigProperty(name = "muster.access-file") Optional<Path> path,
            @ConfigProperty(name = "muster.access-file-optional") boolean optional) {
        WatchedFile.Kind<AccessFile> kind = new WatchedFile.Kind<>(
                "access", AccessFile::parse, optional ? AccessFile.ABSENT : null, AccessFile.UNREAD);
        file = path.map(named -> new WatchedFile<>(named, kind, LOG::info, LOG::error));
        watcher = file.map(watched -> WatchedFile.watcher("access-file", watched::refresh));
    }

    void start(@Observes StartupEvent start, MeterRegistry meters) {
        watcher.ifPresent(Loop::start);
        Gauge.builder(
                        "muster.access.file.broken",
                        () -> file.flatMap(WatchedFile::problem).isPresent() ? 1 : 0)
                .description("1 if the service cannot use the access file as it is now")
                .register(meters);
    }

    void stop(@Observes ShutdownEvent stop) {
        watcher.ifPresent(Loop::stop);
    }

    public AccessFile current() {
        return file.map(WatchedFile::current).orElse(AccessFile.ABSENT);
    }

    /** Ends the request with a 403 if the caller may do nothing. */
    public Caller admit(Identity identity) {
        Rights rights = identity.equals(TokenFiles.OWNER)
                ? Rights.UNLIMITED
                : current().rightsOf(identity.name(), identity.groups());
        return new Caller(identity.name(), identity.mayWrite(), rights);
    }
}
