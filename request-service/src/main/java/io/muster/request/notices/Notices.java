package io.muster.request.notices;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.muster.core.spec.Vault;
import io.muster.engine.runtime.Loop;
import io.muster.messaging.runtime.ThreadLoop;
import io.muster.messaging.runtime.WatchedFile;
import io.muster.messaging.store.Database;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** Runs the notices' threads, if a notify file is named. Until that has rules, they only look at the file. */
@Singleton
class Notices {

    private final Optional<NotifySettings> settings;
    private final List<Loop> loops;
    private final NoticeSender sender;

    /** Only {@code muster up} names a file that need not exist. */
    Notices(
            @ConfigProperty(name = "muster.notices.file") Optional<Path> path,
            @ConfigProperty(name = "muster.notices.file-optional") boolean optional,
            Vault vault,
            TroubleWatcher watcher,
            Database database,
            InstantSource clock,
            MeterRegistry meters) {
        settings = path.map(named -> new NotifySettings(named, optional, vault));
        loops = settings.map(file -> loops(file, watcher)).orElse(List.of());
        sender = new NoticeSender(
                database,
                clock,
                meters,
                () -> settings.map(NotifySettings::destinations).orElse(List.of()));
    }

    void start(@Observes StartupEvent start, MeterRegistry meters) {
        Gauge.builder(
                        "muster.notify.file.broken",
                        () -> settings.filter(NotifySettings::isBroken).isPresent() ? 1 : 0)
                .description("1 if the notify file, or a secret file that it names, cannot be used as it is now")
                .register(meters);
        loops.forEach(Loop::start);
        settings.ifPresent(any -> sender.start());
    }

    void stop(@Observes ShutdownEvent stop) {
        loops.forEach(Loop::stop);
        sender.stop();
    }

    private static List<Loop> loops(NotifySettings file, TroubleWatcher watcher) {
        return List.of(
                WatchedFile.watcher("notify-file", file::refresh),
                new ThreadLoop("notice-watcher", () -> watcher.look(file.rules())));
    }
}
