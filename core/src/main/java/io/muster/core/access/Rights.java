package io.muster.core.access;

import static java.util.stream.Collectors.joining;

import io.muster.core.api.AccountStatus;
import io.muster.core.api.Problem;
import io.muster.core.api.ProblemException;
import io.muster.core.event.Cause;
import io.muster.core.lifecycle.Journal;
import io.muster.core.pool.Pool;
import io.muster.core.spec.MachineSpec;
import io.muster.core.spec.Request;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one caller may see and change. Every route, stream, page, plan and request topic asks this.
 *
 * @param teams none for a caller who has no limits. One who is in several has the fleets of all, each under its own team's limits.
 */
public record Rights(List<Team> teams) {
    public static final Rights UNLIMITED = new Rights(List.of());

    public boolean isUnlimited() {
        return teams.isEmpty();
    }

    public NamePatterns fleets() {
        return isUnlimited()
                ? NamePatterns.ALL
                : new NamePatterns(teams.stream()
                        .flatMap(team -> team.fleets().patterns().stream())
                        .distinct()
                        .toList());
    }

    public boolean seesFleet(String fleet) {
        return isUnlimited() || teamsWith(fleet).findAny().isPresent();
    }

    public boolean seesAccount(String account) {
        return isUnlimited() || teams.stream().anyMatch(team -> team.accounts().contains(account));
    }

    /** A name that is passing from one fleet to another is hidden from those who do not have both. */
    public boolean sees(Journal journal) {
        return isUnlimited() || fleetsOf(journal.expected()).allMatch(this::seesFleet);
    }

    /** A stray may have been any team's machine. */
    public List<AccountStatus> among(List<AccountStatus> accounts) {
        return isUnlimited()
                ? accounts
                : accounts.stream()
                        .filter(account -> seesAccount(account.name()))
                        .map(AccountStatus::forTeam)
                        .toList();
    }

    /** For a write by a caller with these rights. */
    public Cause cause(String actor, @Nullable String requestId, @Nullable Long requestOffset) {
        return new Cause(
                actor,
                requestId,
                requestOffset,
                null,
                isUnlimited() ? null : teams.stream().map(Team::name).collect(joining(",")));
    }

    /** {@code what} is the start of a sentence, such as "Pausing an account". */
    public void requireUnlimited(String what) {
        if (!isUnlimited()) {
            throw refusal(what + " is not for a member of a team");
        }
    }

    /** Refuses what the request itself says that is beyond these rights. It looks at no machine, and so tells of none. */
    public void check(Request request) {
        if (request instanceof Request.Apply apply) {
            apply.prune().forEach(this::checkFleet);
            apply.machines().forEach(machine -> check(machine.fleet(), List.of(machine.spec())));
            apply.pools().forEach(pool -> check(pool.fleet(), pool.spec().entries()));
        } else if (request instanceof Request.DestroyFleet destroy) {
            checkFleet(destroy.fleet());
        }
    }

    public void checkFleet(String fleet) {
        if (!seesFleet(fleet)) {
            throw refusal("Fleet `" + fleet + "` is not among the `fleets` of " + describe() + ", which are "
                    + fleets().describe());
        }
    }

    /** One of the teams that have the fleet must allow all of the specs. */
    public void check(String fleet, List<MachineSpec> specs) {
        checkFleet(fleet);
        List<Optional<String>> verdicts = teamsWith(fleet)
                .map(team -> specs.stream()
                        .flatMap(spec -> team.limitPassedBy(spec).stream())
                        .findFirst()
                        .map(why -> "Team `" + team.name() + "` " + why))
                .toList();
        if (!verdicts.isEmpty() && verdicts.stream().allMatch(Optional::isPresent)) {
            throw refusal(verdicts.get(0).orElseThrow());
        }
    }

    public Stream<Team> teamsWith(String fleet) {
        return teams.stream().filter(team -> team.fleets().contains(fleet));
    }

    public String describe() {
        return (teams.size() == 1 ? "team " : "teams ")
                + teams.stream().map(team -> "`" + team.name() + "`").collect(joining(" and "));
    }

    public static ProblemException refusal(String why) {
        return Problem.Kind.FORBIDDEN.exception(why + ". Nothing was changed.");
    }

    private static Stream<String> fleetsOf(Journal journal) {
        return Stream.concat(
                Stream.ofNullable(journal.pool()).map(Pool::fleet),
                Stream.ofNullable(journal.machine())
                        .flatMap(machine -> Stream.of(
                                machine.order().fleet(), machine.latestOrder().fleet())));
    }
}
