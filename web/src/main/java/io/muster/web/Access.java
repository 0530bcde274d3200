package io.muster.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.muster.core.api.Problem;
import io.muster.core.text.Json;
import io.muster.messaging.runtime.SecretFiles;
import io.quarkus.vertx.http.runtime.filters.Filters;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.regex.Pattern;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jspecify.annotations.Nullable;

/** Asks for the bearer token on every path but the health checks and the API's description, before any body is read. */
@Singleton
public class Access {
    /** Who history says made a request that carried the token. */
    public static final String ACTOR = "token";

    private static final int BEFORE_OTHER_FILTERS = 1000;
    private static final Pattern OPEN_PATHS = Pattern.compile("/q/(health(/[a-z]+)?|openapi(\\.json|\\.yaml)?)");
    private static final String SCHEME = "Bearer ";

    private final String token;

    Access(@ConfigProperty(name = "muster.token-file") Path tokenFile) {
        token = SecretFiles.read(tokenFile, "MUSTER_TOKEN_FILE");
    }

    /** The {@code Authorization} header with which one service calls another. */
    public String header() {
        return SCHEME + token;
    }

    void guard(@Observes Filters filters) {
        filters.register(this::check, BEFORE_OTHER_FILTERS);
    }

    private void check(RoutingContext call) {
        if (OPEN_PATHS.matcher(call.normalizedPath()).matches()
                || isOurs(call.request().getHeader("Authorization"))) {
            call.next();
            return;
        }
        Problem problem =
                Problem.Kind.UNAUTHORIZED.problem("Send the installation's token as `Authorization: Bearer TOKEN`.");
        var unused = call.response()
                .setStatusCode(problem.status())
                .putHeader("WWW-Authenticate", "Bearer realm=\"muster\"")
                .putHeader("Content-Type", Problem.MEDIA_TYPE)
                .end(Json.write(problem));
    }

    private boolean isOurs(@Nullable String header) {
        // The comparison's time depends only on the length of what was sent.
        return header != null
                && header.regionMatches(true, 0, SCHEME, 0, SCHEME.length())
                && MessageDigest.isEqual(
                        header.substring(SCHEME.length()).strip().getBytes(UTF_8), token.getBytes(UTF_8));
    }
}
