package io.muster.core.spec;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.muster.core.json.Json;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes pools as a fleet file has them. No secret is written, not even sealed. */
public final class PoolEntries {
    private PoolEntries() {}

    /** Applying it changes nothing. */
    public static ObjectNode of(String name, int count, PoolSpec spec, PoolLimits limits) {
        ObjectNode first = keys(spec.first());
        ObjectNode pool = Json.MAPPER.createObjectNode().put("name", name).put("count", count);
        pool.setAll(first);
        if (spec.spread()) {
            pool.put(SpecKeys.SPREAD.name(), true);
        }
        pool.setAll(PoolKeys.write(limits));
        spec.entries().stream()
                .skip(1)
                .forEachOrdered(entry -> pool.withArray(PoolKeys.OVERFLOW).add(over(first, spec.first(), entry)));
        return pool;
    }

    /** The keys in which two pools of one name differ, but for {@code count}. */
    public static List<FleetEntries.Difference> between(
            PoolSpec before, PoolLimits limitsBefore, PoolSpec after, PoolLimits limitsAfter) {
        ObjectNode old = of("", 0, before, limitsBefore);
        ObjectNode now = of("", 0, after, limitsAfter);
        boolean overflowDiffers = !before.entries()
                .subList(1, before.entries().size())
                .equals(after.entries().subList(1, after.entries().size()));
        List<FleetEntries.Difference> inherited = FleetEntries.between(before.first(), after.first());
        Stream<FleetEntries.Difference> own = PoolReader.OF_WHOLE_POOL.stream()
                .filter(key -> inherited.stream().noneMatch(other -> other.key().equals(key)))
                // Two secrets look alike once they are masked.
                .filter(key -> !Objects.equals(old.get(key), now.get(key))
                        || (key.equals(PoolKeys.OVERFLOW) && overflowDiffers && inherited.isEmpty()))
                .map(key -> new FleetEntries.Difference(key, old.get(key), now.get(key)));
        return Stream.concat(inherited.stream(), own).toList();
    }

    /** The spec with the applied secret for each that its file masks. Empty if there is none to take. */
    public static Optional<PoolSpec> withSecretsOf(@Nullable PoolSpec applied, PoolSpec wanted) {
        List<MachineSpec> entries = IntStream.range(0, wanted.entries().size())
                .mapToObj(i -> FleetEntries.withSecretsOf(
                        applied == null
                                ? null
                                : applied.entries().get(i < applied.entries().size() ? i : 0),
                        wanted.entries().get(i)))
                .flatMap(Optional::stream)
                .toList();
        return Optional.of(new PoolSpec(entries, wanted.spread()))
                .filter(any -> entries.size() == wanted.entries().size());
    }

    /** What an entry of {@code overflow} must say to become {@code entry}. */
    private static ObjectNode over(ObjectNode inherited, MachineSpec first, MachineSpec entry) {
        ObjectNode all = keys(entry);
        ObjectNode own = Json.MAPPER.createObjectNode();
        Stream.concat(inherited.properties().stream(), all.properties().stream())
                .map(Map.Entry::getKey)
                .filter(key -> !Objects.equals(inherited.get(key), all.get(key)))
                .forEachOrdered(key -> own.set(key, all.get(key)));
        if (own.get("labels") instanceof ObjectNode labels) {
            first.labels().keySet().stream().filter(key -> !labels.has(key)).forEachOrdered(labels::putNull);
        }
        return own;
    }

    private static ObjectNode keys(MachineSpec spec) {
        return FleetEntries.of("", spec).without("name");
    }
}
