package io.muster.provisioning.readiness;

import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Makes one ready check. It never blocks, so checks that hang cost no thread. */
public interface Prober {

    Duration TIMEOUT = Duration.ofSeconds(3);

    /**
     * Where a check goes.
     *
     * @param address an IP address, and never a name
     * @param path null for a check that only connects
     */
    record Target(String address, int port, @Nullable String path) {}

    /** Tells {@code result}, once and within {@link #TIMEOUT}, what is wrong, or nothing if the check passes. It follows no redirect. */
    void probe(Target target, Consumer<Optional<String>> result);
}
