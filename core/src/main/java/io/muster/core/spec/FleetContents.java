package io.muster.core.spec;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.muster.core.files.Fields;
import io.muster.core.files.Mistakes;
import io.muster.core.json.Json;
import io.muster.core.text.Texts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The machines and pools of one request, as its entries are read. An entry with a count becomes single machines. */
final class FleetContents {
    /** Every machine's event carries its whole spec, so a small file could otherwise ask for gigabytes. */
    static final long MAX_EXPANDED_BYTES = 32 * 1024 * 1024;

    private final SpecReader specs;
    private final Mistakes mistakes;
    private final List<Request.Wanted> wanted = new ArrayList<>();
    private final Map<String, Integer> lines = new HashMap<>();
    private final Map<List<String>, Integer> adoptions = new HashMap<>();
    private final List<Request.WantedPool> pools = new ArrayList<>();
    private final Map<String, Integer> poolLines = new HashMap<>();
    private int machineCount;
    private long bytes;
    private boolean isOverLimit;

    FleetContents(SpecReader specs, Mistakes mistakes) {
        this.specs = specs;
        this.mistakes = mistakes;
    }

    Request.Apply request() {
        return new Request.Apply(
                List.copyOf(wanted), Collections.emptySortedSet(), Collections.emptySortedSet(), List.copyOf(pools));
    }

    void addPool(String fleet, Fields entry) {
        Request.WantedPool pool =
                new PoolReader(specs, mistakes).read(fleet, entry).orElse(null);
        if (pool == null || isOverLimit) {
            return;
        }
        Integer earlier = poolLines.putIfAbsent(pool.name(), entry.line());
        if (earlier != null) {
            entry.refuse("name", "pool `" + pool.name() + "` is already named on line " + earlier);
        }
        // The pool's own event has every entry, and a member may come to have the largest.
        IntSummaryStatistics sizes =
                pool.spec().entries().stream().mapToInt(FleetContents::sizeOf).summaryStatistics();
        bytes += sizes.getSum();
        isOverLimit = !fits(entry, requireNonNullElse(pool.count(), 1), sizes.getMax());
        if (pools.size() == RequestReader.MAX_POOLS) {
            entry.refuse("name", "a request can name at most " + RequestReader.MAX_POOLS + " pools");
            isOverLimit = true;
        }
        pools.add(pool);
    }

    /** A pool would take in a machine that the same request lists with a spec of its own. Of an entry with a count, the first is named. */
    void refuseMembersNames() {
        Set<List<Integer>> told = new HashSet<>();
        for (Request.Wanted machine : wanted) {
            int line = requireNonNull(lines.get(machine.name()));
            PoolNames.poolFor(machine.name())
                    .filter(pool -> poolLines.containsKey(pool) && told.add(List.of(line, poolLines.get(pool))))
                    .ifPresent(pool -> mistakes.add(
                            line,
                            "machine `" + machine.name() + "` has the name of a member of pool `" + pool + "`, on line "
                                    + poolLines.get(pool) + "; rename it, or remove it for the pool to take it in"));
        }
    }

    void add(String fleet, Fields entry) {
        String name = RequestReader.NAME.find(entry);
        Integer count = RequestReader.COUNT.find(entry);
        boolean spread = SpecKeys.SPREAD.read(entry);
        Optional<MachineSpec> spec = specs.read(entry);

        entry.refuseUnknownKeys();
        int machines = requireNonNullElse(count, 1);
        if (name == null || spec.isEmpty() || isOverLimit) {
            return;
        }
        if (!mayAdopt(entry, machines, spec.get())) {
            return;
        }
        if (!fits(entry, machines, sizeOf(spec.get()))) {
            isOverLimit = true;
            return;
        }
        String caution = specs.caution(spec.get()).orElse(null);
        for (int i = 0; i < machines; i++) {
            String numbered = count == null ? name : name + "-" + (i + 1);
            if (!claim(entry, numbered)) {
                return;
            }
            wanted.add(new Request.Wanted(numbered, fleet, spread ? spec.get().startingAt(i) : spec.get(), caution));
        }
    }

    private boolean mayAdopt(Fields entry, int machines, MachineSpec spec) {
        if (spec.adopt() == null) {
            return true;
        }
        Integer earlier = adoptions.putIfAbsent(List.of(spec.account(), spec.adopt()), entry.line());
        if (machines > 1) {
            entry.refuse("adopt", "`adopt` names one instance, so `count` cannot be above 1");
        } else if (earlier != null) {
            entry.refuse(
                    "adopt", "the entry on line " + earlier + " adopts " + Texts.quoted(spec.adopt()) + " already");
        }
        return machines <= 1 && earlier == null;
    }

    private static int sizeOf(MachineSpec spec) {
        return Json.write(spec).length();
    }

    private boolean fits(Fields entry, int machines, int bytesEach) {
        bytes += (long) machines * bytesEach;
        machineCount += machines;
        if (machineCount > RequestReader.MAX_MACHINES) {
            entry.refuse("count", "a request can name at most " + RequestReader.MAX_MACHINES + " machines");
            return false;
        }
        if (bytes > MAX_EXPANDED_BYTES) {
            entry.refuse(
                    "count",
                    "the specs of all machines, user data included, come to more than "
                            + MAX_EXPANDED_BYTES / 1024 / 1024 + " MiB; split the request");
            return false;
        }
        return true;
    }

    private boolean claim(Fields entry, String name) {
        if (name.length() > Names.MAX_LENGTH) {
            entry.refuse("name", "with its number, `name` is longer than " + Names.MAX_LENGTH + " characters");
            return false;
        }
        Integer earlier = lines.putIfAbsent(name, entry.line());
        if (earlier != null) {
            entry.refuse("name", "machine `" + name + "` is already named on line " + earlier);
        }
        return earlier == null;
    }
}
