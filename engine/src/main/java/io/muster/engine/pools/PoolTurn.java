package io.muster.engine.pools;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import io.muster.core.lifecycle.Journal;
import io.muster.core.pool.Pool;
import io.muster.core.reconcile.Move;
import io.muster.core.reconcile.PoolStatuses;
import io.muster.core.reconcile.Reconciler;
import io.muster.core.spec.PoolNames;
import io.muster.core.wishes.MoveWriter;
import io.muster.core.wishes.PoolWishes;
import io.muster.engine.Engine;
import io.muster.engine.store.Journals;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** One decision for one pool, and its wishes, in the caller's transaction. */
record PoolTurn(Engine engine, PoolTables tables, Consumer<Map<String, String>> setFleets) {
    /** Nothing tells a pool that a name which another fleet had is free. */
    private static final Duration WITHOUT_FREE_NAMES = Duration.ofMinutes(1);

    /** {@code now} is a time up to which the journals are known to be complete. */
    void take(String name, Instant now) {
        Map<String, Journal> locked = new HashMap<>(journals().lock(List.of(PoolNames.key(name))));
        Journal own = requireNonNull(locked.get(PoolNames.key(name)));
        tables.clearLooks(name);
        // The members are not locked to be read, or a large pool would hold up the fold at each look.
        Map<String, Journal> read =
                new HashMap<>(journals().read(tables.members().of(name, false)));
        Pool pool = own.expected().pool();
        if (pool == null || PoolStatuses.frozen(own, read.values()).isPresent()) {
            return;
        }
        Reconciler.Decision decision = Reconciler.decide(
                pool,
                PoolStatuses.members(
                        pool, read.values().stream().map(Journal::expected).toList()),
                now);

        Map<String, Move> moves = named(decision, read);
        locked.putAll(journals().lock(moves.keySet()));
        if (!moves.keySet().stream().allMatch(member -> isAsRead(requireNonNull(locked.get(member)), read))) {
            tables.addLooks(List.of(name), Instant.EPOCH);
            return;
        }
        write(decision, own, moves, locked);
        Instant next = moves.size() < decision.moves().size() ? now.plus(WITHOUT_FREE_NAMES) : decision.nextLook();
        if (next != null) {
            tables.addLooks(List.of(name), next);
        }
    }

    private void write(
            Reconciler.Decision decision, Journal own, Map<String, Move> moves, Map<String, Journal> locked) {
        Pool pool = decision.pool();
        Instant at = engine.clock().instant();
        List<Journal> written = new ArrayList<>();
        moves.forEach((member, move) ->
                written.add(move.accept(new MoveWriter(pool, requireNonNull(locked.get(member)), engine.ids(), at))));
        List<Journal> added = written.stream()
                .filter(journal -> moves.get(journal.name()) instanceof Move.Add)
                .toList();
        new PoolIndex(tables).follow(added);
        setFleets.accept(added.stream().collect(toMap(Journal::name, any -> pool.fleet())));
        written.add(0, PoolWishes.noting(own, decision.facts(), at));
        engine.outbox().write(locked, written);
    }

    /** Gives each new member the lowest free number, and adds the journals of those names to {@code read}. */
    private Map<String, Move> named(Reconciler.Decision decision, Map<String, Journal> read) {
        Map<String, Move> moves = new LinkedHashMap<>();
        Deque<Move.Add> nameless = new ArrayDeque<>();
        for (Move move : decision.moves()) {
            if (move instanceof Move.Add add) {
                nameless.add(add);
            } else {
                moves.put(requireNonNull(move.member()).name(), move);
            }
        }
        if (nameless.isEmpty()) {
            return moves;
        }
        String pool = decision.pool().name();
        Set<String> taken = new HashSet<>(read.keySet());
        taken.addAll(tables.members().of(pool, true));
        Iterator<String> names = IntStream.rangeClosed(1, PoolNames.HIGHEST_NUMBER)
                .mapToObj(number -> PoolNames.member(pool, number))
                .filter(name -> !taken.contains(name))
                .iterator();
        while (!nameless.isEmpty() && names.hasNext()) {
            List<String> some = new ArrayList<>();
            while (some.size() < nameless.size() && names.hasNext()) {
                some.add(names.next());
            }
            read.putAll(journals().read(some));
            for (String name : some) {
                if (MoveWriter.isFree(
                        read.getOrDefault(name, Journal.empty(name)),
                        decision.pool(),
                        nameless.element().template())) {
                    moves.put(name, nameless.remove());
                }
            }
        }
        return moves;
    }

    private static boolean isAsRead(Journal locked, Map<String, Journal> read) {
        return locked.equals(read.getOrDefault(locked.name(), Journal.empty(locked.name())));
    }

    private Journals journals() {
        return engine.store().journals();
    }
}
