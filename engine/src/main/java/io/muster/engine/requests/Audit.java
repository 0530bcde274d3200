package io.muster.engine.requests;

import io.muster.core.api.AuditEntry;
import io.muster.core.api.AuditSubject;
import io.muster.core.api.Problem;
import io.muster.core.api.Receipt;
import io.muster.core.lifecycle.Journal;
import io.muster.engine.store.Store;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Notes each write, in one entry for each fleet that it is about. It joins the caller's transaction, if there is one. */
public record Audit(Store store, RequestTables tables, InstantSource clock) {
    /** {@code fleets} are those that the request names, which may have no receipts. */
    void accepted(String actor, String action, List<Receipt> receipts, Stream<String> fleets) {
        Map<Optional<String>, List<String>> byFleet = new LinkedHashMap<>();
        // Those that it changed come first, since an entry lists only so many.
        receipts.stream()
                .sorted(Comparator.comparing(receipt -> !receipt.changed()))
                .forEachOrdered(receipt -> namesIn(byFleet, receipt.fleet()).add(receipt.name()));
        fleets.forEachOrdered(fleet -> namesIn(byFleet, fleet));
        add(actor, action, byFleet, null);
    }

    void acceptedForAccount(String actor, String action, String account) {
        add(actor, action, Map.of(Optional.empty(), List.of(account)), null);
    }

    /** A name's fleet is looked up, so that a team sees what others have tried on its machines. */
    public void refused(String actor, AuditSubject subject, Problem problem) {
        Map<String, Journal> known = store.inTransaction(() -> store.journals()
                .read(subject.targets().stream()
                        .filter(target -> target.fleet() == null)
                        .flatMap(target -> Stream.ofNullable(target.key()))
                        .toList()));
        Map<Optional<String>, List<String>> byFleet = new LinkedHashMap<>();
        for (AuditSubject.Target target : subject.targets()) {
            Journal journal = target.fleet() == null ? known.get(target.key()) : null;
            namesIn(byFleet, journal == null ? target.fleet() : fleetOf(journal.expected()))
                    .addAll(target.name().stream().toList());
        }
        add(actor, subject.action(), byFleet, problem);
    }

    private void add(
            String actor, String action, Map<Optional<String>, List<String>> byFleet, @Nullable Problem refusal) {
        Instant now = clock.instant();
        List<AuditEntry> entries = (byFleet.isEmpty() ? Map.of(Optional.<String>empty(), List.<String>of()) : byFleet)
                .entrySet().stream()
                        .map(each ->
                                AuditEntry.of(now, actor, action, each.getKey().orElse(null), each.getValue(), refusal))
                        .toList();
        store.runInTransaction(() -> tables.addToAudit(entries));
    }

    private static List<String> namesIn(Map<Optional<String>, List<String>> byFleet, @Nullable String fleet) {
        return byFleet.computeIfAbsent(Optional.ofNullable(fleet), any -> new ArrayList<>());
    }

    private static @Nullable String fleetOf(Journal journal) {
        return journal.pool() != null
                ? journal.pool().fleet()
                : journal.machine() != null ? journal.machine().latestOrder().fleet() : null;
    }
}
