package io.muster.request.oidc;

import io.muster.core.spec.Vault;
import io.muster.messaging.runtime.SecretFiles;
import io.muster.web.PageRequest;
import io.quarkus.oidc.Oidc;
import io.quarkus.oidc.OidcTenantConfig;
import io.quarkus.oidc.OidcTenantConfigBuilder;
import io.quarkus.oidc.runtime.OidcTenantConfig.ApplicationType;
import io.quarkus.oidc.runtime.builders.TokenConfigBuilder;
import io.quarkus.tls.BaseTlsConfiguration;
import io.quarkus.tls.TlsConfigurationRegistry;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.net.PemTrustOptions;
import io.vertx.core.net.TrustOptions;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Singleton;
import java.net.URI;
import java.time.Duration;
import java.util.Optional;
import java.util.regex.Pattern;

/** Turns Muster's few settings into those of Quarkus, which otherwise stays switched off. */
@Singleton
class OidcTenant {
    static final Duration TIMEOUT = Duration.ofSeconds(3);

    /** The tenant for sign-in. The default one checks bearer tokens. */
    static final String CONSOLE = "console";

    private static final String TRUST = "oidc";
    private static final int CLOCK_SKEW_SECONDS = 30;
    private static final Duration TIME_TO_SIGN_IN = Duration.ofMinutes(10);

    /** A token with an unknown key makes us ask for the issuer's keys, and anybody can send one. */
    private static final Duration BETWEEN_KEY_FETCHES = Duration.ofSeconds(30);

    private static final Pattern LOOPBACK = Pattern.compile("localhost|127\\.0\\.0\\.1|\\[::1]");

    void configure(@Observes Oidc oidc, OidcSettings settings, TlsConfigurationRegistry trust, Instance<Vault> vault) {
        Optional<ConsoleClient> client = ConsoleClient.of(settings);
        if (settings.issuer().isEmpty()) {
            return;
        }
        authorities(settings).ifPresent(options -> trust.register(TRUST, trusting(options)));
        oidc.create(forBearerTokens(settings));
        client.ifPresent(known -> oidc.create(forSignIn(settings, known, vault.get())));
    }

    /** Empty if those of the JVM count. */
    static Optional<TrustOptions> authorities(OidcSettings settings) {
        return settings.caFile()
                .map(file -> new PemTrustOptions()
                        .addCertValue(Buffer.buffer(SecretFiles.read(file, "MUSTER_OIDC_CA_FILE"))));
    }

    private static OidcTenantConfig forBearerTokens(OidcSettings settings) {
        return tokenChecks(settings)
                .audience(
                        settings.audience()
                                .orElseThrow(
                                        () -> new IllegalStateException(
                                                "MUSTER_OIDC_ISSUER needs MUSTER_OIDC_AUDIENCE, or tokens for any application would be let in")))
                .end()
                .roles()
                .roleClaimPath(settings.rolesClaim())
                .end()
                .build();
    }

    /** This tenant only gets tokens. The access token is then checked as any bearer token is, for its audience and roles too. */
    private static OidcTenantConfig forSignIn(OidcSettings settings, ConsoleClient client, Vault vault) {
        OidcTenantConfigBuilder tenant = tokenChecks(settings)
                .refreshExpired()
                .end()
                .tenantId(CONSOLE)
                .applicationType(ApplicationType.WEB_APP)
                .clientId(client.id())
                .authentication()
                .redirectPath(client.consoleUrl() + OidcSignIn.CALLBACK)
                .restorePathAfterRedirect()
                .scopes(settings.scopes())
                .pkceRequired()
                .nonceRequired()
                // An access token can expire before the ID token, and must be renewed then.
                .verifyAccessToken()
                // Every replica has the key, so any can finish a sign-in that another has begun.
                .stateSecret(vault.fingerprint("OIDC state cookie"))
                .stateCookieAge(TIME_TO_SIGN_IN)
                // Otherwise each sign-in that is not finished leaves another cookie.
                .allowMultipleCodeFlows(false)
                .cookiePath(PageRequest.SIGN_IN)
                .cookieForceSecure(client.isHttps())
                .end()
                // The sessions seal the tokens themselves.
                .tokenStateManager()
                .encryptionRequired(false)
                .end();
        settings.clientSecretFile()
                .ifPresent(file -> tenant.credentials(SecretFiles.read(file, "MUSTER_OIDC_CLIENT_SECRET_FILE")));
        return tenant.build();
    }

    private static TokenConfigBuilder tokenChecks(OidcSettings settings) {
        String issuer = checked(settings.issuer().orElseThrow());
        OidcTenantConfigBuilder tenant = OidcTenantConfig.authServerUrl(issuer).connectionTimeout(TIMEOUT);
        settings.caFile().ifPresent(file -> tenant.tlsConfigurationName(TRUST));
        return tenant.token()
                .issuer(issuer)
                .subjectRequired()
                .lifespanGrace(CLOCK_SKEW_SECONDS)
                .forcedJwkRefreshInterval(BETWEEN_KEY_FETCHES)
                .allowJwtIntrospection(false)
                .allowOpaqueTokenIntrospection(false);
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

    private static BaseTlsConfiguration trusting(TrustOptions authorities) {
        return new BaseTlsConfiguration() {
            @Override
            public TrustOptions getTrustStoreOptions() {
                return authorities;
            }
        };
    }
}
