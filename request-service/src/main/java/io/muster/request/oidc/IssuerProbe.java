package io.muster.request.oidc;

import io.quarkus.oidc.OIDCException;
import io.smallrye.mutiny.Uni;
import io.vertx.ext.web.client.WebClientOptions;
import io.vertx.mutiny.core.Vertx;
import io.vertx.mutiny.ext.web.client.WebClient;
import jakarta.annotation.PreDestroy;
import jakarta.inject.Singleton;

/** Quarkus reads the issuer's addresses once, and would then send a visitor there even while it is down. */
@Singleton
class IssuerProbe {
    private final WebClient http;
    private final String discovery;

    IssuerProbe(Vertx vertx, OidcSettings settings) {
        WebClientOptions options = new WebClientOptions().setKeepAlive(false);
        OidcTenant.authorities(settings).ifPresent(options::setTrustOptions);
        http = WebClient.create(vertx, options);
        discovery =
                settings.issuer().orElseThrow().toString().replaceFirst("/$", "") + "/.well-known/openid-configuration";
    }

    /** Fails unless the issuer serves its discovery document. */
    Uni<?> answers() {
        return http.getAbs(discovery)
                .timeout(OidcSignIn.LONGEST_STEP.toMillis())
                .send()
                .invoke(answer -> {
                    if (answer.statusCode() != 200) {
                        throw new OIDCException("Status " + answer.statusCode());
                    }
                });
    }

    @PreDestroy
    void close() {
        http.close();
    }
}
