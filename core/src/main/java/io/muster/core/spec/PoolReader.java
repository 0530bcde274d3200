package io.muster.core.spec;

import io.muster.core.files.Fields;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads one entry of {@code pools}, and refuses what could not work. */
record PoolReader(SpecReader specs) {
    private static final List<String> OWN_KEYS = Stream.concat(
                    PoolKeys.ALL.names().stream(), Stream.of(PoolKeys.OVERFLOW, "spread"))
            .toList();

    /** A member can move between the entries, so these must be the same in all of them. */
    static final List<String> OF_WHOLE_POOL =
            Stream.concat(OWN_KEYS.stream(), Stream.of("protect")).toList();

    Optional<Request.WantedPool> read(String fleet, Fields pool) {
        String name = PoolKeys.NAME.find(pool);
        if (name != null && name.length() > PoolNames.MAX_LENGTH) {
            pool.refuse(
                    "name",
                    "a pool's `name` has at most " + PoolNames.MAX_LENGTH
                            + " characters, to leave room for its members' numbers");
        }
        Integer count = PoolKeys.COUNT.find(pool);
        PoolLimits limits = PoolKeys.read(pool);
        List<Fields> overflow = pool.children(PoolKeys.OVERFLOW, PoolKeys.MAX_OVERFLOW);
        boolean spread = SpecKeys.SPREAD.read(pool);
        Optional<MachineSpec> first = entry(pool, limits);
        if (name == null || first.isEmpty()) {
            return Optional.empty();
        }
        List<MachineSpec> entries = new ArrayList<>(List.of(first.get()));
        for (Fields own : overflow) {
            OF_WHOLE_POOL.stream()
                    .filter(own.keys()::contains)
                    .forEach(key ->
                            own.refuse(key, "`" + key + "` is for the whole pool, and not for an entry of `overflow`"));
            entry(own.without(OF_WHOLE_POOL).over(pool.without(OWN_KEYS), "labels"), limits)
                    .ifPresent(spec -> {
                        checkOverflow(own, spec, entries);
                        entries.add(spec);
                    });
        }
        return Optional.of(new Request.WantedPool(
                name,
                fleet,
                count,
                new PoolSpec(List.copyOf(entries), spread),
                limits,
                specs.caution(first.get()).orElse(null)));
    }

    private Optional<MachineSpec> entry(Fields entry, PoolLimits limits) {
        Optional<MachineSpec> spec = specs.read(entry);
        entry.refuseUnknownKeys();
        if (entry.has("adopt")) {
            entry.refuse(
                    "adopt",
                    "a pool cannot `adopt`; adopt the instance as a machine named NAME-1 first, which the pool then takes in");
        }
        if (spec.filter(any -> any.build().options().namesNode()).isPresent()) {
            entry.refuse(
                    spec.get().cloud().id(),
                    "a pool cannot ask for one node by its name, since it needs several, or another while it rolls");
        }
        if (entry.has("ttl")) {
            entry.refuse(
                    "ttl", "a `ttl` would end all members of a pool at once; use `maxAge`, or give a claim a `ttl`");
        }
        if (!limits.keepsNames()
                && spec.filter(any -> !any.keptVolumes().isEmpty()).isPresent()) {
            entry.refuse(
                    "volumes",
                    "a kept volume belongs to a member's name, so the pool needs `rollout: {maxSurge: 0, maxUnavailable: 1}`");
        }
        return spec;
    }

    private static void checkOverflow(Fields own, MachineSpec spec, List<MachineSpec> earlier) {
        MachineSpec first = earlier.get(0);
        if (earlier.contains(spec)) {
            own.refuse(
                    "account", "this entry of `overflow` asks for the same as an earlier one, or as the pool itself");
        } else if (!spec.keptVolumes().equals(first.keptVolumes())
                || (!first.keptVolumes().isEmpty() && !spec.account().equals(first.account()))) {
            own.refuse(
                    "account",
                    "a kept volume cannot follow its member to an entry of `overflow` with another account or other volumes");
        }
    }
}
