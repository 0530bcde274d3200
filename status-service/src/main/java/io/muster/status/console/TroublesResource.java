package io.muster.status.console;

import static java.util.Objects.requireNonNull;

import io.muster.core.api.AccountStatus;
import io.muster.core.api.MachineStatus;
import io.muster.core.api.PoolStatus;
import io.muster.core.event.Hold;
import io.muster.core.lifecycle.Machine;
import io.muster.core.notices.TroubleGroup;
import io.muster.core.notices.TroubleKind;
import io.muster.core.notices.Troubles;
import io.muster.engine.offsets.Progress;
import io.muster.engine.status.LatestStatus;
import io.muster.engine.status.PoolPublisher;
import io.muster.messaging.store.Database;
import io.muster.messaging.store.SqlCondition;
import io.muster.status.AttentionReason;
import io.muster.status.PostgresPoolListing;
import io.muster.status.StatusReader;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Gives request-service the troubles that notices are about. Machines are grouped as in "Needs attention", and then by fleet. */
@Path("/troubles")
public class TroublesResource {
    /** The newest first, so that a new trouble is told even if the list is cut. A frozen machine's concern hides its hold. */
    private static final String MACHINES = """
            select case split_part(concern, '/', 2) when 'warning' then min(held_in) else concern end, fleet, count(*),
                   (array_agg(name order by since, name))[1:%d], min(since)
            from listing where concern is not null and %s group by concern, fleet order by 5 desc limit ?""";

    private static final String FLEETS_OF_ACCOUNT = """
            select fleet, sum(machines) from headcount where account = ? and phase not in ('destroyed', 'forgotten')
            group by 1 having sum(machines) > 0 order by 1 limit ?""";

    private final Database database;
    private final StatusReader reads;
    private final PostgresPoolListing pools;
    private final Rules rules;
    private final Progress progress;
    private final InstantSource clock;

    private record Listed(String id, String fleet, int machines, List<String> names, Instant since) {}

    TroublesResource(
            Database database,
            StatusReader reads,
            PostgresPoolListing pools,
            Rules rules,
            Progress progress,
            InstantSource clock) {
        this.database = database;
        this.reads = reads;
        this.pools = pools;
        this.rules = rules;
        this.progress = progress;
        this.clock = clock;
    }

    /** It answers 503 until this service has caught up, since a listing that is being rebuilt would show troubles as ended. */
    @POST
    @Produces(MediaType.APPLICATION_JSON)
    public Troubles list(AccountStatus.Page accounts) {
        Troubles troubles = reads.fresh(() -> {
            Troubles found = new Troubles(new ArrayList<>(), new HashSet<>(), new HashSet<>());
            addMachines(found, TroubleKind.HELD, "held_in is not null");
            addMachines(found, TroubleKind.FAILED, "split_part(concern, '/', 2) = 'failed'");
            addPools(found);
            accounts.accounts().forEach(account -> addAccount(found, account));
            return found;
        });
        // Another replica may have begun to rebuild the database under this one.
        progress.requireUnbroken();
        return troubles;
    }

    private void addMachines(Troubles found, TroubleKind kind, String condition) {
        List<Listed> groups = limited(
                found,
                kind,
                database.query(
                        row -> new Listed(
                                row.getString(1),
                                row.getString(2),
                                row.getInt(3),
                                List.of((String[]) row.getArray(4).getArray()),
                                row.getTimestamp(5).toInstant()),
                        MACHINES.formatted(TroubleGroup.MOST_NAMES, condition),
                        Troubles.MOST_GROUPS + 1));
        Map<String, LatestStatus> examples =
                reads.byName(groups.stream().map(group -> group.names().get(0)).toList());
        for (Listed group : groups) {
            Optional.ofNullable(examples.get(group.names().get(0)))
                    .flatMap(example -> describe(kind, group, example))
                    .ifPresentOrElse(found.groups()::add, () -> found.unsure().add(group.id()));
        }
    }

    /** Empty if the example is frozen, or has moved on since it was listed. */
    private static Optional<TroubleGroup> describe(TroubleKind kind, Listed group, LatestStatus example) {
        MachineStatus status = example.status();
        return AttentionReason.of(status, example.heldIn())
                .filter(reason ->
                        reason.id().equals(group.id()) && status.fleet().equals(group.fleet()))
                .map(reason ->
                        new AttentionEntry(group.id(), reason, group.machines(), group.names(), group.since(), status))
                .map(entry -> new TroubleGroup(
                        kind,
                        lastingId(group, example),
                        group.fleet(),
                        entry.account(),
                        group.machines(),
                        group.names(),
                        group.since(),
                        entry.title(),
                        entry.error()));
    }

    /** Probes take a machine with several places from one capacity hold to another. That is one trouble, named for one of its places. */
    private static String lastingId(Listed group, LatestStatus example) {
        Hold hold = example.heldIn();
        if (hold == null || hold.kind() != Hold.Kind.CAPACITY) {
            return group.id();
        }
        Machine machine = requireNonNull(example.journal().machine());
        return machine.choices().placements().stream()
                .map(place -> Hold.capacity(machine.activeSpec(), place).id())
                .min(Comparator.naturalOrder())
                .orElse(group.id());
    }

    /** The lane is read first, or a pool could leave it between the two reads and be taken as it was before. */
    private void addPools(Troubles found) {
        found.unsure()
                .addAll(database.query(
                        row -> brakeId(row.getString(1)),
                        "select distinct name from due_step where lane = ?",
                        PoolPublisher.LANE));
        List<PoolStatus> braked = pools.saved(SqlCondition.ALL.and("state = 'braked'"), Troubles.MOST_GROUPS + 1);
        for (PoolStatus pool : limited(found, TroubleKind.BRAKED, braked)) {
            // A status does not say since when, so a brake counts from when a rule first sees it.
            found.groups()
                    .add(new TroubleGroup(
                            TroubleKind.BRAKED,
                            brakeId(pool.name()),
                            pool.fleet(),
                            pool.name(),
                            pool.members(),
                            List.of(),
                            clock.instant(),
                            pool.why(),
                            pool.error()));
        }
    }

    private static String brakeId(String pool) {
        return "pool/" + pool + "/braked";
    }

    /** A failing account is a trouble by itself, and one of each fleet that has machines in it. */
    private void addAccount(Troubles found, AccountStatus account) {
        String id = account.name() + "/failing";
        if (account.state() == AccountStatus.State.UNCHECKED) {
            found.unsure().add(id);
        } else if (account.state() == AccountStatus.State.FAILING) {
            TroubleGroup itself = new TroubleGroup(
                    TroubleKind.ACCOUNT_FAILING,
                    id,
                    null,
                    account.name(),
                    0,
                    List.of(),
                    account.since(),
                    "Its last login or list call failed",
                    rules.diagnose(account));
            found.groups().add(itself);
            found.groups()
                    .addAll(limited(
                            found,
                            itself.kind(),
                            database.query(
                                    row -> itself.ofFleet(row.getString(1), row.getInt(2)),
                                    FLEETS_OF_ACCOUNT,
                                    account.name(),
                                    Troubles.MOST_GROUPS + 1)));
        }
    }

    private static <T> List<T> limited(Troubles found, TroubleKind kind, List<T> rows) {
        if (rows.size() <= Troubles.MOST_GROUPS) {
            return rows;
        }
        found.cut().add(kind);
        return rows.subList(0, Troubles.MOST_GROUPS);
    }
}
