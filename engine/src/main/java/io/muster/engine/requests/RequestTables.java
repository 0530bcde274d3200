package io.muster.engine.requests;

import io.muster.core.access.NamePatterns;
import io.muster.core.api.AccountStatus;
import io.muster.core.api.AuditEntry;
import io.muster.core.api.Reply;
import io.muster.engine.pools.PoolTables;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** request-service's own tables. All methods need a transaction. */
public interface RequestTables {
    /** Both are null for a request that is known only from the log. */
    record ObeyedRequest(
            @Nullable String fingerprint, @Nullable Reply reply) {}

    /** The id that marks all of this installation's cloud resources. */
    Optional<String> installation();

    /** The first id stays. */
    void adoptInstallation(String id);

    PoolTables pools();

    /** For new machines, which count as living from then on. */
    void setFleets(Map<String, String> fleetByName);

    /** Notes since when each machine is destroyed or forgotten. */
    void setOver(Map<String, Instant> timeByName);

    /** The first names after {@code cursor} of those that have been over since before that time, in order. */
    List<String> overBefore(Instant time, String cursor, int limit);

    void removeMachines(Collection<String> names);

    /** The machines that are not destroyed or forgotten, and how many of them are members of each pool, as of one moment. */
    record Headcount(int total, Map<String, Integer> membersByPool) {}

    Headcount headcount(NamePatterns fleets);

    /** Waits until no other transaction has locked the team. Call it after any journal's lock, and for teams in order. */
    void lockTeam(String name);

    void addToAudit(List<AuditEntry> entries);

    /** The names of the fleets' machines, in order. */
    List<String> members(Collection<String> fleets);

    void setTroubled(Map<String, Boolean> troubledByName);

    /** The names of the machines that have an error now, in order, so that a replay need not read all the others. */
    List<String> troubled();

    /** Notes when each name's {@code ttl} ends, or that it has none. */
    void setExpiries(Map<String, Optional<Instant>> timeByName);

    Optional<Instant> firstExpiry();

    /** The earliest first. */
    List<String> expiredBy(Instant time, int limit);

    /** Takes the id, or finds who has. A twin that arrives at the same moment waits here for the first to end. */
    Optional<ObeyedRequest> claimRequest(String id, String fingerprint);

    void rememberReply(String id, Reply reply);

    /** Notes the ids that are not known yet, as after a rebuild. */
    void requestsFoundInLog(Map<String, Instant> timeById);

    void forgetRequestsOlderThan(Duration age);

    /** In the order of their names. */
    List<AccountStatus> accounts();

    void saveAccount(AccountStatus account);

    void removeAccount(String name);
}
