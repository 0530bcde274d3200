package io.muster.provisioner;

import io.smallrye.config.ConfigMapping;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

@ConfigMapping(prefix = "muster.provisioner")
public interface Settings {
    Path keyFile();

    Path accountsFile();

    /** Where instances reach request-service, for their {@code readyUrl}. */
    Optional<String> publicUrl();

    /** The clouds that this replica serves; by default, all. */
    Optional<List<String>> clouds();

    /** A name that outlasts a restart, for use only where two processes can never have it at once. */
    Optional<String> replica();
}
