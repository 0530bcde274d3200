package io.muster.web;

import io.muster.core.api.ProblemException;
import io.muster.messaging.runtime.ThreadLoop;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Singleton;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Says whose a token is. */
@Singleton
public class Tokens {
    private static final Logger LOG = Logger.getLogger(Tokens.class);
    private static final Duration REREAD = Duration.ofSeconds(2);

    private final TokenFiles files;
    private final Teams teams;
    private final @Nullable Issuer issuer;
    private final ThreadLoop rereading = new ThreadLoop("token-files", this::reread);

    Tokens(
            @ConfigProperty(name = "muster.token-file") Path tokenFile,
            @ConfigProperty(name = "muster.tokens-dir") Optional<Path> folder,
            Instance<Issuer> issuers,
            Teams teams) {
        this.teams = teams;
        files = new TokenFiles(tokenFile, folder.orElse(null), LOG::warn);
        issuer = issuers.isResolvable() ? issuers.get() : null;
    }

    void start(@Observes StartupEvent start) {
        rereading.start();
    }

    void stop(@Observes ShutdownEvent stop) {
        rereading.stop();
    }

    /**
     * Empty for a token that is unknown, withdrawn or expired. May block, so it is not for the event loop.
     *
     * @throws ProblemException if only an issuer could tell and it does not answer, or if the access file keeps the caller out
     */
    public Optional<Caller> identify(String token) {
        try {
            return identifyLater(token).toCompletableFuture().join().map(teams::admit);
        } catch (CompletionException e) {
            throw e.getCause() instanceof ProblemException problem ? problem : e;
        }
    }

    /** For the event loop, and without a look at the access file. A token from a file is answered at once. */
    CompletionStage<Optional<Identity>> identifyLater(String token) {
        Optional<Identity> listed = files.identify(token.strip());
        return listed.isPresent() || issuer == null
                ? CompletableFuture.completedFuture(listed)
                : issuer.identify(token.strip());
    }

    String main() {
        return files.main();
    }

    private Duration reread() {
        files.refresh();
        return REREAD;
    }
}
