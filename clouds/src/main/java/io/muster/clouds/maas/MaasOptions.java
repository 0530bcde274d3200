package io.muster.clouds.maas;

import static java.util.stream.Collectors.joining;

import io.muster.core.spec.CloudKind;
import io.muster.core.spec.CloudOptions;
import io.muster.core.spec.Refit;
import io.muster.core.text.Named;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which node to take, and what to make of it.
 *
 * @param storage null leaves the node's storage as it is
 * @param interfaces each after its parents; empty leaves the node's network as it is
 */
public record MaasOptions(
        Selector selector,
        boolean deploy,
        Erase erase,
        @Nullable MaasStorage storage,
        List<MaasInterface> interfaces) implements CloudOptions {

    /** One node by its host name, or else any that meets the constraints. */
    public record Selector(
            @Nullable String hostname,
            List<String> tags,
            @Nullable String pool,
            @Nullable Integer cores,
            @Nullable Integer memoryMib) {

        /** Empty if any node will do. */
        public String describe() {
            return Stream.of(
                            hostname == null ? "" : "hostname " + hostname,
                            tags.isEmpty() ? "" : "tags " + String.join("+", tags),
                            pool == null ? "" : "pool " + pool,
                            cores == null ? "" : cores + " cores",
                            memoryMib == null ? "" : memoryMib + " MiB")
                    .filter(part -> !part.isEmpty())
                    .collect(joining(", "));
        }
    }

    /** What a release does to the disks, beyond the site's own policy. */
    public enum Erase implements Named {
        NONE,
        QUICK,
        SECURE,
        FULL
    }

    @Override
    public CloudKind kind() {
        return MaasProvider.CLOUD;
    }

    @Override
    public boolean namesNode() {
        return selector.hostname() != null;
    }

    @Override
    public boolean asksForSameNodeAs(CloudOptions former) {
        return former instanceof MaasOptions before && before.selector.equals(selector);
    }

    /** The hardware counts too: a node without a disk that one spec names may be free for another. */
    @Override
    public String capacityClass() {
        Stream<String> disks = storage == null ? Stream.empty() : storage.requiredDisks().stream();
        String hardware = Stream.concat(disks, MaasInterface.requiredPorts(interfaces).stream())
                .collect(joining("+"));
        return Stream.of(selector.describe(), hardware.isEmpty() ? "" : "with " + hardware)
                .filter(part -> !part.isEmpty())
                .collect(joining(", "));
    }

    @Override
    public Optional<String> whyNotStoppable() {
        return deploy
                ? Optional.empty()
                : Optional.of("it has `deploy: false`, and MAAS deploys such a node when it is switched on");
    }

    @Override
    public Refit refitFrom(CloudOptions former, @Nullable String state) {
        // A node that Muster only configured may have been deployed by its user since.
        if (!"Allocated".equals(state)) {
            return Refit.NONE;
        }
        if (!(former instanceof MaasOptions before) || before.deploy || !before.selector.equals(selector)) {
            return Refit.NONE;
        }
        // MAAS changes partitions only on a Ready node.
        return storage == null || storage.equals(before.storage) ? Refit.RECONFIGURE : Refit.REACQUIRE;
    }
}
