package io.muster.request.oidc;

import io.muster.messaging.runtime.SecretFiles;
import io.quarkus.oidc.Oidc;
import io.quarkus.oidc.OidcTenantConfig;
import io.quarkus.oidc.OidcTenantConfigBuilder;
import io.quarkus.tls.BaseTlsConfiguration;
import io.quarkus.tls.TlsConfigurationRegistry;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.net.PemTrustOptions;
import io.vertx.core.net.TrustOptions;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.net.URI;
import java.time.Duration;
import java.util.regex.Pattern;

/** Turns Muster's few settings into those of Quarkus, which otherwise stays switched off. */
@Singleton
class OidcTenant {
    static final Duration TIMEOUT = Duration.ofSeconds(3);

    private static final String TRUST = "oidc";
    private static final int CLOCK_SKEW_SECONDS = 30;

    /** A token with an unknown key makes us ask for the issuer's keys, and anybody can send one. */
    private static final Duration BETWEEN_KEY_FETCHES = Duration.ofSeconds(30);

    private static final Pattern LOOPBACK = Pattern.compile("localhost|127\\.0\\.0\\.1|\\[::1]");

    void configure(@Observes Oidc oidc, OidcSettings settings, TlsConfigurationRegistry trust) {
        if (settings.issuer().isEmpty()) {
            return;
        }
        String issuer = checked(settings.issuer().get());
        OidcTenantConfigBuilder tenant = OidcTenantConfig.authServerUrl(issuer)
                .connectionTimeout(TIMEOUT)
                .roles()
                .roleClaimPath(settings.rolesClaim())
                .end()
                .token()
                .issuer(issuer)
                .audience(
                        settings.audience()
                                .orElseThrow(
                                        () -> new IllegalStateException(
                                                "MUSTER_OIDC_ISSUER needs MUSTER_OIDC_AUDIENCE, or tokens for any application would be let in")))
                .subjectRequired()
                .lifespanGrace(CLOCK_SKEW_SECONDS)
                .forcedJwkRefreshInterval(BETWEEN_KEY_FETCHES)
                .allowJwtIntrospection(false)
                .allowOpaqueTokenIntrospection(false)
                .end();
        settings.caFile().ifPresent(file -> {
            trust.register(TRUST, trusting(SecretFiles.read(file, "MUSTER_OIDC_CA_FILE")));
            tenant.tlsConfigurationName(TRUST);
        });
        oidc.create(tenant.build());
    }

    /** Whoever can change the issuer's keys on their way here can make tokens. */
    private static String checked(URI issuer) {
        boolean local = "http".equals(issuer.getScheme())
                && LOOPBACK.matcher(String.valueOf(issuer.getHost())).matches();
        if (!local && !"https".equals(issuer.getScheme())) {
            throw new IllegalStateException("MUSTER_OIDC_ISSUER must be an https address, unless it is on this host");
        }
        return issuer.toString();
    }

    private static BaseTlsConfiguration trusting(String pem) {
        return new BaseTlsConfiguration() {
            @Override
            public TrustOptions getTrustStoreOptions() {
                return new PemTrustOptions().addCertValue(Buffer.buffer(pem));
            }
        };
    }
}
