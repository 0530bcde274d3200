package io.muster.provisioner.maas;

import io.muster.core.diagnosis.Finding;
import io.muster.core.diagnosis.Operation;
import io.muster.core.text.Texts;
import io.muster.provisioner.calls.Memo;
import io.muster.provisioner.calls.Url;
import io.muster.provisioner.cloud.CloudException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** MAAS's short lists, each remembered briefly so that a fleet costs one read of it. */
final class Catalog {
    private static final Duration KEPT = Duration.ofSeconds(4);

    record Fabric(List<Nic.Vlan> vlans) {}

    private final Api api;
    private final Memo<Operation, List<Fabric>> fabrics;
    private final Memo<String, List<Node.Name>> names;
    private final Memo<Operation, List<Nic.Subnet>> subnets;
    private final Memo<Long, List<Nic.Vlan>> vlans;
    private final Memo<State, List<Node>> nodes;

    Catalog(Api api, InstantSource clock) {
        this.api = api;
        names = memo(clock);
        fabrics = memo(clock);
        subnets = memo(clock);
        vlans = memo(clock);
        nodes = memo(clock);
    }

    List<Node> readyNodes() {
        return nodes.get(State.READY, () -> api.machines(Operation.CREATE, "status", List.of("ready")));
    }

    void forget() {
        List.of(names, subnets, fabrics, nodes).forEach(memo -> memo.forget(any -> true));
    }

    void forgetReadyNodes() {
        nodes.forget(any -> true);
    }

    /** MAAS's own name for a series. It lists an uploaded image without its {@code custom/}. */
    Optional<String> image(String series) {
        return names("boot-resources")
                .filter(name -> name.equals(series) || name.endsWith("/" + series) || series.equals("custom/" + name))
                .findFirst();
    }

    void require(String collection, String noun, @Nullable String name) {
        if (name != null && names(collection).noneMatch(name::equals)) {
            throw CloudException.of(
                    Finding.NOT_FOUND, Operation.CREATE, "MAAS has no " + noun + " " + Texts.quoted(name) + ".");
        }
    }

    Nic.Subnet subnet(Operation operation, String given) {
        List<Nic.Subnet> found =
                subnets
                        .get(operation, () -> List.of(api.get(operation, api.url("subnets"), Nic.Subnet[].class)))
                        .stream()
                        .filter(subnet -> subnet.isCalled(given))
                        .toList();
        if (found.size() > 1) {
            throw CloudException.of(
                    Finding.AMBIGUOUS_NAME, operation, "MAAS has several subnets called " + Texts.quoted(given) + ".");
        } else if (found.isEmpty()) {
            throw CloudException.of(Finding.NOT_FOUND, operation, "MAAS has no subnet " + Texts.quoted(given) + ".");
        }
        return found.get(0);
    }

    Optional<Nic.Vlan> vlan(long fabric, int vid) {
        Url url = api.url("fabrics", Long.toString(fabric), "vlans");
        return vlans.get(fabric, () -> List.of(api.get(Operation.CONFIGURE, url, Nic.Vlan[].class))).stream()
                .filter(vlan -> vlan.vid() == vid)
                .findFirst();
    }

    boolean hasVlan(Operation operation, int vid) {
        return fabrics.get(operation, () -> List.of(api.get(operation, api.url("fabrics"), Fabric[].class))).stream()
                .flatMap(fabric -> fabric.vlans().stream())
                .anyMatch(vlan -> vlan.vid() == vid);
    }

    private Stream<String> names(String collection) {
        return names
                .get(collection, () -> List.of(api.get(Operation.CREATE, api.url(collection), Node.Name[].class)))
                .stream()
                .map(Node.Name::name);
    }

    private static <K, V> Memo<K, V> memo(InstantSource clock) {
        return new Memo<>(clock, any -> KEPT, error -> Duration.ZERO);
    }
}
