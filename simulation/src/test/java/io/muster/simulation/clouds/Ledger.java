package io.muster.simulation.clouds;

import io.muster.simulation.world.World;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The truth about a project, whatever its reads say. */
public abstract class Ledger {

    final World world;
    final List<Resource> records = new ArrayList<>();
    final Map<Call, Integer> calls = new EnumMap<>(Call.class);

    Ledger(World world) {
        this.world = world;
    }

    /** Every instance that there has been, oldest first. */
    public final List<Resource> everMade() {
        return records.stream().filter(Resource::isInstance).toList();
    }

    public final List<Resource> instances() {
        return existing(Resource.Kind.INSTANCE);
    }

    public final List<Resource> existing(Resource.Kind kind) {
        return existing().filter(each -> each.kind == kind).toList();
    }

    final Stream<Resource> existing() {
        return records.stream().filter(each -> each.existsAt(world.now()));
    }

    final Optional<Resource> existing(String token, Resource.Kind kind) {
        return of(token)
                .filter(each -> each.kind == kind && each.existsAt(world.now()))
                .findFirst();
    }

    /** What exists of all that Muster has made here. */
    public final Stream<Resource> ours() {
        return existing().filter(each -> !each.foreign && !each.released);
    }

    public final Stream<Resource> of(String token) {
        return records.stream().filter(each -> each.token.equals(token));
    }

    public final long usedCores() {
        return existing()
                .filter(each -> !each.off)
                .mapToLong(each -> each.cores)
                .sum();
    }

    public final Optional<Resource> instance(String id) {
        return existing()
                .filter(each -> each.isInstance() && each.id.equals(id))
                .findFirst();
    }

    /** Whether it was deleted by hand, and a late create then made it again. A stated limit: its groups and volumes are not watched. */
    public final boolean wasRemade(Resource instance) {
        return of(instance.token)
                        .filter(each -> each.isInstance() && each.id.equals(instance.id))
                        .count()
                > 1;
    }

    public final int calls(Call call) {
        return calls.getOrDefault(call, 0);
    }

    /** Two are left out, since an adapter remembers its lookups and sends nothing to finish a plain instance. */
    public final int allCalls() {
        return calls.values().stream().mapToInt(Integer::intValue).sum() - calls(Call.RESOLVE) - calls(Call.FINISH);
    }
}
