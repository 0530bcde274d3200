package io.muster.engine.requests;

import static java.util.Objects.requireNonNull;

import io.muster.core.access.Rights;
import io.muster.core.access.Team;
import io.muster.core.api.ProblemException;
import io.muster.core.api.Receipt;
import io.muster.core.lifecycle.Journal;
import io.muster.core.pool.Pool;
import io.muster.core.spec.PoolNames;
import io.muster.core.wishes.WishWriter;
import io.muster.engine.store.Journals;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Holds one write to its caller's {@link Rights}, in all that depends on the journals. It needs the write's transaction. */
record TeamGuard(Rights rights, Journals journals, RequestTables tables) {
    /**
     * What {@code action} makes of a name. Another team's gets the answer of a name that does not exist, or if the write {@code takesNames}, of
     * one that is taken.
     */
    Optional<WishWriter.Entry> act(Journal journal, boolean takesNames, Supplier<Optional<WishWriter.Entry>> action) {
        if (rights.sees(journal) || (takesNames && isFree(journal))) {
            return action.get().filter(entry -> rights.seesFleet(entry.receipt().fleet()));
        }
        try {
            if (action.get().isEmpty()) {
                return Optional.empty();
            }
        } catch (ProblemException tellsOfIt) {
            // Its words are about another team's machine.
        }
        throw takesNames
                ? Rights.refusal(
                        "The name `" + plain(journal) + "` is taken, outside the `fleets` of " + rights.describe())
                : notFound(journal);
    }

    /** For a write that looks at a pool before it locks any name. */
    void requireVisible(String pool) {
        if (!rights.isUnlimited()) {
            journals.lock(List.of(PoolNames.key(pool))).values().stream()
                    .filter(journal -> !rights.sees(journal))
                    .forEach(journal -> {
                        throw notFound(journal);
                    });
        }
    }

    /** Call it once the entries are in the tables. From then on, no other write that adds to the same team can commit before this one. */
    void requireWithinLimits(Map<String, Journal> before, List<WishWriter.Entry> entries) {
        Map<String, Team> grown = new TreeMap<>();
        for (WishWriter.Entry entry : rights.isUnlimited() ? List.<WishWriter.Entry>of() : entries) {
            Pool pool = entry.journal().expected().pool();
            Receipt receipt = entry.receipt();
            // A scale, an undo or a restart makes machines from a spec that the request does not show.
            if (pool != null && receipt.changed() && !pool.destroy()) {
                rights.check(pool.fleet(), pool.template().spec().entries());
            }
            boolean adds = pool != null
                    ? ceiling(pool)
                            > ceiling(requireNonNull(before.get(entry.journal().name()))
                                    .expected()
                                    .pool())
                    : receipt.action() == Receipt.Action.CREATE || receipt.action() == Receipt.Action.CLAIM;
            if (adds) {
                rights.teamsWith(receipt.fleet())
                        .filter(team -> team.maxMachines() != null)
                        .forEach(team -> grown.put(team.name(), team));
            }
        }
        grown.values().forEach(this::requireRoom);
    }

    private void requireRoom(Team team) {
        tables.lockTeam(team.name());
        RequestTables.Headcount living = tables.headcount(team.fleets());
        long machines = living.total();
        for (Journal journal : journals.read(tables.pools().poolsLike(team.fleets()).stream()
                        .map(PoolNames::key)
                        .toList())
                .values()) {
            machines += Math.max(
                    0,
                    ceiling(journal.expected().pool()) - living.membersByPool().getOrDefault(plain(journal), 0));
        }
        if (machines > requireNonNull(team.maxMachines())) {
            throw Rights.refusal("Team `" + team.name() + "` would have " + machines
                    + " machines, and its `maxMachines` is " + team.maxMachines()
                    + ". A pool counts with its surge, and a machine until it is destroyed");
        }
    }

    private boolean isFree(Journal journal) {
        return journal.endedAt().isPresent()
                && (journal.pool() == null
                        || tables.pools().members().of(plain(journal), false).isEmpty());
    }

    private static int ceiling(@Nullable Pool pool) {
        return pool == null || pool.destroy() ? 0 : pool.ceiling();
    }

    private static ProblemException notFound(Journal journal) {
        return PoolNames.isKey(journal.name())
                ? ProblemException.noPool(plain(journal))
                : ProblemException.noMachine(journal.name());
    }

    private static String plain(Journal journal) {
        return PoolNames.withoutKey(journal.name());
    }
}
