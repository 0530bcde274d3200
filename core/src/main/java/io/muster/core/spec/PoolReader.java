package io.muster.core.spec;

import static java.util.Objects.requireNonNull;

import io.muster.core.files.Fields;
import io.muster.core.files.Mistake;
import io.muster.core.files.Mistakes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads one entry of {@code pools}, and refuses what could not work. */
record PoolReader(SpecReader specs, Mistakes mistakes) {
    /** A member can move between the entries, so these must be the same in all of them. */
    static final List<String> OF_WHOLE_POOL = Stream.concat(
                    PoolKeys.ALL.names().stream(), Stream.of(PoolKeys.OVERFLOW, "spread", "protect"))
            .toList();

    /** A pool can give these only as null, which removes a default. */
    static final List<String> NOT_FOR_POOLS = List.of("adopt", "ttl");

    /** The keys of a machine that both a pool and an entry of its {@code overflow} may have. */
    static List<String> entryKeys() {
        return Stream.of(
                        SpecKeys.ALL.names().stream(),
                        CloudKind.all().stream().map(CloudKind::id),
                        Stream.of(RequestReader.USER_DATA_FILE))
                .flatMap(keys -> keys)
                .filter(key -> !OF_WHOLE_POOL.contains(key) && !NOT_FOR_POOLS.contains(key))
                .toList();
    }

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
        boolean spread = SpecKeys.SPREAD.read(pool);
        Optional<MachineSpec> first = entry(pool, limits);
        PoolKeys.ofRollout().stream()
                .filter(pool.keys()::contains)
                .forEach(key -> pool.refuse(key, "`" + key + "` goes under `rollout`"));
        refuseUnknownKeys(pool.without(PoolKeys.ofRollout()), OF_WHOLE_POOL);

        List<MachineSpec> entries = new ArrayList<>(first.stream().toList());
        List<Fields> overflow = pool.children(PoolKeys.OVERFLOW, PoolKeys.MAX_OVERFLOW);
        for (int i = 0; i < overflow.size(); i++) {
            Fields own = overflow.get(i);
            String title = "entry " + (i + 1) + " of `overflow`";
            overflowEntry(title, own, pool, limits)
                    .filter(any -> first.isPresent())
                    .ifPresent(spec -> {
                        compareWithEarlier(title, own, spec, entries);
                        entries.add(spec);
                    });
        }
        return first.filter(any -> name != null)
                .map(spec -> new Request.WantedPool(
                        requireNonNull(name),
                        fleet,
                        count,
                        new PoolSpec(List.copyOf(entries), spread),
                        limits,
                        entries.stream()
                                .flatMap(entry -> specs.caution(entry).stream())
                                .findFirst()
                                .orElse(null)));
    }

    private Optional<MachineSpec> entry(Fields entry, PoolLimits limits) {
        if (entry.has("adopt")) {
            entry.refuse(
                    "adopt",
                    "a pool cannot `adopt`; adopt the instance as a machine named NAME-1 first, which the pool then takes in");
        }
        if (entry.has("ttl")) {
            entry.refuse(
                    "ttl", "a `ttl` would end all members of a pool at once; use `maxAge`, or give a claim a `ttl`");
        }
        Optional<MachineSpec> spec = specs.read(entry);
        if (spec.filter(any -> any.build().options().namesNode()).isPresent()) {
            entry.refuse(
                    spec.get().cloud().id(),
                    "a pool cannot ask for one node by its name, since it needs several, or another while it rolls");
        }
        if (!limits.keepsNames()
                && spec.filter(any -> !any.keptVolumes().isEmpty()).isPresent()) {
            entry.refuse(
                    "volumes",
                    "a kept volume belongs to a member's name, so the pool needs `rollout: {maxSurge: 0, maxUnavailable: 1}`");
        }
        return spec.map(PoolReader::withSortedGroups);
    }

    /** A mistake may stand on a line of the pool, where the key is right, so each says which entry it is about. */
    private Optional<MachineSpec> overflowEntry(String title, Fields own, Fields pool, PoolLimits limits) {
        OF_WHOLE_POOL.stream()
                .filter(own.keys()::contains)
                .forEach(key -> own.refuse(key, "`" + key + "` is for the whole pool, and not for " + title));
        Fields allowed = own.without(OF_WHOLE_POOL);
        refuseUnknownKeys(allowed, List.of());

        Mistakes found = new Mistakes();
        Optional<MachineSpec> spec = entry(allowed.over(pool, "labels").notingIn(found), limits);
        List<Mistake> told = mistakes.all();
        found.all().stream()
                .filter(mistake -> !told.contains(mistake))
                .forEachOrdered(mistake -> mistakes.add(
                        mistake.line(), "in " + title + ", " + mistake.message() + wayOut(mistake, own, pool)));
        return spec;
    }

    private static String wayOut(Mistake mistake, Fields own, Fields pool) {
        return entryKeys().stream()
                .filter(key -> mistake.message().startsWith("`" + key + "`")
                        && pool.has(key)
                        && !own.keys().contains(key))
                .findFirst()
                .map(key -> "; that entry has it from the pool, unless it gives its own or `" + key + ": null`")
                .orElse("");
    }

    private static void compareWithEarlier(String title, Fields own, MachineSpec spec, List<MachineSpec> earlier) {
        MachineSpec first = earlier.get(0);
        int same = earlier.indexOf(spec);
        // Two secrets look alike once they are masked.
        if (same >= 0 && spec.build().secrets().noneMatch(Secret.AS_APPLIED::equals)) {
            own.refuse(
                    "account",
                    title + " asks for the same as " + (same == 0 ? "the pool itself" : "an earlier one")
                            + "; give it another `account`, `size` or `zone`");
        } else if (!spec.keptVolumes().equals(first.keptVolumes())
                || (!first.keptVolumes().isEmpty() && !spec.account().equals(first.account()))) {
            own.refuse(
                    "account",
                    "a kept volume follows its member, so " + title
                            + " must have the pool's `account` and its kept volumes");
        }
    }

    /** What {@link #entry} refuses by name is neither unknown nor suggested. */
    private static void refuseUnknownKeys(Fields fields, List<String> besidesEntryKeys) {
        Fields rest = fields.without(NOT_FOR_POOLS);
        Stream.concat(entryKeys().stream(), besidesEntryKeys.stream()).forEach(rest::has);
        rest.refuseUnknownKeys();
    }

    /** {@code muster get} sorts them, and another order must not count as a new spec, which would release the brake. */
    private static MachineSpec withSortedGroups(MachineSpec spec) {
        Build build = spec.build();
        return spec.with(
                build.adjustedTo(build.securityGroups().stream().sorted().toList(), build.volumes()));
    }
}
