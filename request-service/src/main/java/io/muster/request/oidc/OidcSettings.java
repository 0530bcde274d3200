package io.muster.request.oidc;

import io.smallrye.config.ConfigMapping;
import java.net.URI;
import java.nio.file.Path;
import java.util.Optional;

/** See docs/guides/security.md. Without an issuer, the rest is not looked at. */
@ConfigMapping(prefix = "muster.oidc")
public interface OidcSettings {
    Optional<URI> issuer();

    Optional<String> audience();

    Optional<Path> caFile();

    String rolesClaim();

    String writerRole();

    /** Without it, every valid token may read. */
    Optional<String> readerRole();
}
