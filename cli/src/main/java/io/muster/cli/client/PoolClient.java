package io.muster.cli.client;

import io.muster.core.api.AppliedSpec;
import io.muster.core.api.PoolStatus;
import io.muster.core.api.ProblemException;
import io.muster.core.spec.Names;
import io.muster.core.spec.RolloutAction;
import io.muster.core.text.Durations;
import java.net.HttpURLConnection;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The pools' part of Muster's HTTP API. It fails as {@link Client} does. */
public final class PoolClient {
    private static final String POOLS = "/v1/pools";

    private final Calls calls;

    private record Scale(int count) {}

    private record Rollout(RolloutAction action) {}

    private record Claim(@Nullable String ttl, Map<String, String> labels) {}

    PoolClient(Calls calls) {
        this.calls = calls;
    }

    public Receipts scale(String pool, int count) {
        return calls.write("POST", new Query(path(pool) + "/scale"), Calls.body(new Scale(count)));
    }

    public Receipts rollout(String pool, RolloutAction action) {
        Query query = new Query(path(pool) + "/rollout");
        byte[] body = Calls.body(new Rollout(action));
        return switch (action) {
            case PAUSE, RESUME -> calls.write("POST", query, body);
            case UNDO, RESTART -> calls.writeCumulative(query, body);
        };
    }

    /** Nothing is sent yet. */
    public PendingClaim claim(String pool, @Nullable Duration ttl, Map<String, String> labels) {
        Claim claim = new Claim(ttl == null ? null : Durations.format(ttl), labels);
        return new PendingClaim(calls, calls.keyed("POST", new Query(path(pool) + "/claims"), Calls.body(claim)));
    }

    public Receipts destroy(String pool) {
        return calls.write("DELETE", new Query(path(pool)), null);
    }

    /** What {@link #destroy} would answer. It is refused as that would be, and changes nothing. */
    public Receipts previewDestroy(String pool) {
        return calls.write("DELETE", new Query(path(pool)).withFlag("dryRun", true), null);
    }

    /** The pools of the selected names and fleets, destroyed ones included. A name that no pool has is refused. */
    public List<ServerReply<PoolStatus>> find(Selection selection) {
        selection.names().forEach(PoolClient::requireValid);
        List<ServerReply<PoolStatus>> pools =
                calls.lists("pools", PoolStatus.class).selected(Lists.paged(POOLS), selection);
        Set<String> missing = new TreeSet<>(selection.names());
        pools.forEach(pool -> missing.remove(pool.json().path("name").asText()));
        // This tells a name that is unknown from one that is only in another fleet.
        missing.forEach(name -> calls.get(path(name)));
        return pools;
    }

    /** As {@link #find}, but an unknown name is passed over and no call is repeated, for a caller that keeps its own time. */
    public List<ServerReply<PoolStatus>> glance(Selection selection) {
        return calls.listsOnce("pools", PoolStatus.class).selected(Lists.paged(POOLS), selection);
    }

    /** The fleets' pools that are not destroyed or on their way. */
    public List<PoolStatus> living(List<String> fleets) {
        return living(() -> find(Selection.of(List.of(), fleets)));
    }

    /** As {@link #living}, but no call is repeated. */
    public List<PoolStatus> glanceAtLiving(List<String> fleets) {
        return living(() -> glance(Selection.of(List.of(), fleets)));
    }

    /** What was last applied to the pools of the selected names and fleets. A destroyed one has no spec. */
    public List<ServerReply<AppliedSpec>> specs(Selection selection) {
        selection.names().forEach(PoolClient::requireValid);
        return noneFromOlderServer(
                () -> calls.lists("specs", AppliedSpec.class).selected(Lists.paged("/v1/pool-specs"), selection));
    }

    private static List<PoolStatus> living(Supplier<List<ServerReply<PoolStatus>>> read) {
        return ServerReply.values(noneFromOlderServer(read)).stream()
                .filter(pool ->
                        pool.state() != PoolStatus.State.DESTROYING && pool.state() != PoolStatus.State.DESTROYED)
                .toList();
    }

    /** A release from before pools has no such route, and commands about machines must still work with it. */
    private static <T> List<T> noneFromOlderServer(Supplier<List<T>> read) {
        try {
            return read.get();
        } catch (ProblemException refusal) {
            if (refusal.problem().status() != HttpURLConnection.HTTP_NOT_FOUND) {
                throw refusal;
            }
            return List.of();
        }
    }

    private static String path(String pool) {
        requireValid(pool);
        return POOLS + "/" + pool;
    }

    private static void requireValid(String pool) {
        if (!Names.isValid(pool)) {
            throw ProblemException.noPool(pool);
        }
    }
}
