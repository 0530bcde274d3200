package io.muster.core.spec;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.muster.core.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes pools as a fleet file has them. No secret is written, not even sealed. */
public final class PoolEntries {
    private PoolEntries() {}

    /** Applying it changes nothing. */
    public static ObjectNode of(String name, int count, PoolSpec spec, PoolLimits limits) {
        ObjectNode pool = Json.MAPPER.createObjectNode().put("name", name).put("count", count);
        pool.setAll(keys(spec.first()));
        if (spec.spread()) {
            pool.put(SpecKeys.SPREAD.name(), true);
        }
        pool.setAll(PoolKeys.write(limits));
        overflow(spec).forEachOrdered(entry -> pool.withArray(PoolKeys.OVERFLOW).add(over(spec.first(), entry)));
        return pool;
    }

    /** The keys in which two pools of one name differ, but for {@code count}. */
    public static List<FleetEntries.Difference> between(
            PoolSpec before, PoolLimits limitsBefore, PoolSpec after, PoolLimits limitsAfter) {
        ObjectNode old = of("", 0, before, limitsBefore).setAll(PoolKeys.all(limitsBefore));
        ObjectNode now = of("", 0, after, limitsAfter).setAll(PoolKeys.all(limitsAfter));
        boolean secretsDiffer = !secretsOfOverflow(before).equals(secretsOfOverflow(after));
        List<FleetEntries.Difference> inherited = FleetEntries.between(before.first(), after.first());
        Stream<FleetEntries.Difference> own = PoolReader.OF_WHOLE_POOL.stream()
                .filter(key -> inherited.stream().noneMatch(other -> other.key().equals(key)))
                // Two secrets look alike once they are masked.
                .filter(key ->
                        !Objects.equals(old.get(key), now.get(key)) || (key.equals(PoolKeys.OVERFLOW) && secretsDiffer))
                .map(key -> new FleetEntries.Difference(key, old.get(key), now.get(key)));
        return Stream.concat(inherited.stream(), own).toList();
    }

    /** The spec with the applied secret for each that its file masks. Empty if there is none to take, or several that could be meant. */
    public static Optional<PoolSpec> withSecretsOf(@Nullable PoolSpec applied, PoolSpec wanted) {
        List<MachineSpec> entries = new ArrayList<>();
        for (MachineSpec entry : wanted.entries()) {
            List<MachineSpec> readings = applied == null
                    ? FleetEntries.withSecretsOf(null, entry).stream().toList()
                    : formerEntries(applied, wanted, entries.size()).stream()
                            .flatMap(former -> FleetEntries.withSecretsOf(former, entry).stream())
                            .distinct()
                            .toList();
            if (readings.size() != 1) {
                return Optional.empty();
            }
            entries.add(readings.get(0));
        }
        return Optional.of(new PoolSpec(List.copyOf(entries), wanted.spread()));
    }

    /** The applied entries that the wanted one may stand for. One that has moved in the list is known by its account. */
    private static List<MachineSpec> formerEntries(PoolSpec applied, PoolSpec wanted, int index) {
        if (index == 0 || accountsOfOverflow(applied).equals(accountsOfOverflow(wanted))) {
            return List.of(applied.entries().get(index));
        }
        String account = wanted.entries().get(index).account();
        return accountsOfOverflow(applied).contains(account)
                ? overflow(applied)
                        .filter(entry -> entry.account().equals(account))
                        .toList()
                : applied.entries();
    }

    private static List<String> accountsOfOverflow(PoolSpec spec) {
        return overflow(spec).map(MachineSpec::account).toList();
    }

    /** For each entry, those that it does not share with the pool. */
    private static List<List<Secret>> secretsOfOverflow(PoolSpec spec) {
        List<Secret> shared = spec.first().build().secrets().toList();
        return overflow(spec)
                .map(entry -> entry.build()
                        .secrets()
                        .filter(secret -> !shared.contains(secret))
                        .toList())
                .toList();
    }

    private static Stream<MachineSpec> overflow(PoolSpec spec) {
        return spec.entries().stream().skip(1);
    }

    /** What an entry of {@code overflow} must say to become {@code entry}. A secret of its own is among that, though it is masked like the pool's. */
    private static ObjectNode over(MachineSpec first, MachineSpec entry) {
        ObjectNode inherited = keys(first);
        ObjectNode all = keys(entry);
        List<String> changed = SpecKeys.changed(first, entry);
        ObjectNode own = Json.MAPPER.createObjectNode();
        Stream.concat(inherited.properties().stream(), all.properties().stream())
                .map(Map.Entry::getKey)
                .filter(key -> changed.contains(key) || !Objects.equals(inherited.get(key), all.get(key)))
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
