package io.muster.request.oidc;

import io.smallrye.config.ConfigMapping;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** See docs/guides/security.md. Without an issuer and a client, the rest is not looked at. */
@ConfigMapping(prefix = "muster.oidc")
public interface OidcSettings {
    Optional<URI> issuer();

    Optional<String> audience();

    Optional<Path> caFile();

    String rolesClaim();

    String writerRole();

    /** Without it, every valid token may read. */
    Optional<String> readerRole();

    /** With it, the console offers sign-in at the issuer. */
    Optional<String> clientId();

    Optional<Path> clientSecretFile();

    Optional<String> consoleUrl();

    /** What a sign-in asks for beside {@code openid}. */
    List<String> scopes();
}
