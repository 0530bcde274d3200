package io.muster.provisioning.observing;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import io.muster.core.diagnosis.Operation;
import io.muster.core.event.Report;
import io.muster.core.lifecycle.ClosedAttempt;
import io.muster.core.lifecycle.Machine;
import io.muster.core.lifecycle.Warrant;
import io.muster.core.text.Texts;
import io.muster.provisioning.calls.CloudCalls;
import io.muster.provisioning.calls.Connection;
import io.muster.provisioning.cloud.Cloud;
import io.muster.provisioning.cloud.CloudException;
import io.muster.provisioning.cloud.Sighting;
import io.muster.provisioning.machines.Machines;
import io.muster.provisioning.machines.PendingReports;
import io.muster.provisioning.machines.Reports;
import io.muster.provisioning.machines.TrackedMachine;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Deletes twins, and instances that show after their attempt was closed, where the fold gives a warrant for that. */
public final class Sweep {
    private static final System.Logger LOG = System.getLogger(Sweep.class.getName());
    private static final int MOST_DELETES_A_ROUND = 100;
    private static final int MOST_STRAYS = 100;

    private final Machines machines;
    private final Connection connection;
    private final CloudCalls calls;
    private final Reports reports;
    private final TokenIndex index;
    private List<String> reportedStrays = List.of();
    /** The tokens and ids of the last sweep's instances, so that a delete which is sent again is in history once. */
    private Set<List<String>> logged = Set.of();

    private boolean running;

    /** An instance that is to go, and the machine in whose history that belongs. */
    private record Surplus(Sighting sighting, Warrant warrant, String name, String uid) {
        List<String> key() {
            return List.of(sighting.token(), sighting.instance().id());
        }

        PendingReports report() {
            Report started = new Report.DeleteStarted(
                    sighting.token(), sighting.instance().id(), warrant.reason(), true);
            return new PendingReports(name, uid, List.of(started));
        }
    }

    public Sweep(Machines machines, Connection connection, CloudCalls calls, Reports reports, TokenIndex index) {
        this.machines = machines;
        this.connection = connection;
        this.calls = calls;
        this.reports = reports;
        this.index = index;
    }

    /** The ids of the instances that have our mark, belong to no machine, and that nothing allows deleting. */
    List<String> strays() {
        return reportedStrays;
    }

    void run(List<Sighting> sightings) {
        if (running) {
            return;
        }
        Map<String, Machine> open = machines.all().stream()
                .map(each -> each.state())
                .filter(machine -> machine.attempt() != null)
                .collect(toMap(machine -> requireNonNull(machine.attempt()).token(), Function.identity()));
        // A list that is older than an adoption shows the instance with its former token.
        Set<String> adopted = machines.all().stream()
                .filter(each -> each.state().attempt() != null && each.attempt().traits() != null)
                .flatMap(each -> each.instanceId().stream())
                .collect(toSet());
        List<Surplus> twins = new ArrayList<>();
        List<Sighting> unclaimed = new ArrayList<>();
        for (Sighting sighting : sightings) {
            Machine owner = open.get(sighting.token());
            if (sighting.condition() == Sighting.Condition.GONE
                    || adopted.contains(sighting.instance().id())) {
                continue;
            }
            if (owner == null) {
                unclaimed.add(sighting);
            } else {
                Warrant.forTwin(
                                requireNonNull(owner.attempt()),
                                sighting.instance().id())
                        .ifPresent(warrant -> twins.add(new Surplus(
                                sighting, warrant, owner.name(), owner.order().uid())));
            }
        }
        running = true;
        if (unclaimed.isEmpty()) {
            sort(twins, unclaimed, Map.of());
            return;
        }
        Set<String> tokens = unclaimed.stream().map(Sighting::token).collect(toSet());
        calls.call(
                Operation.OBSERVE,
                cloud -> index.lookUp(tokens),
                known -> sort(twins, unclaimed, known),
                failure -> running = false);
    }

    private void sort(List<Surplus> twins, List<Sighting> unclaimed, Map<String, Optional<ClosedAttempt>> known) {
        List<Surplus> surplus = new ArrayList<>(twins);
        List<String> strays = new ArrayList<>();
        for (Sighting sighting : unclaimed) {
            Optional<ClosedAttempt> closed = known.getOrDefault(sighting.token(), Optional.empty());
            Optional<Surplus> latecomer = closed.flatMap(attempt -> latecomer(sighting, attempt));
            latecomer.ifPresent(surplus::add);
            // An attempt that is open, and not among this worker's, is one that the worker has yet to hear of.
            boolean isOpen = known.containsKey(sighting.token()) && closed.isEmpty();
            if (latecomer.isEmpty() && !isOpen) {
                strays.add(sighting.instance().id());
            }
        }
        report(strays.stream().sorted().limit(MOST_STRAYS).toList());
        logThenDelete(
                connection.isPaused()
                        ? List.of()
                        : surplus.stream().limit(MOST_DELETES_A_ROUND).toList());
    }

    private Optional<Surplus> latecomer(Sighting sighting, ClosedAttempt closed) {
        TrackedMachine present = machines.named(closed.name());
        return Warrant.forLatecomer(closed, present == null ? null : present.state())
                .map(warrant -> new Surplus(sighting, warrant, closed.name(), closed.uid()));
    }

    private void logThenDelete(List<Surplus> surplus) {
        List<Surplus> fresh =
                surplus.stream().filter(each -> !logged.contains(each.key())).toList();
        logged = surplus.stream().map(Surplus::key).collect(toSet());
        if (fresh.isEmpty()) {
            delete(surplus);
            return;
        }
        // Pending reports are written together, so all are durable once the last is.
        fresh.subList(0, fresh.size() - 1).forEach(each -> reports.add(each.report(), () -> {}));
        reports.add(fresh.get(fresh.size() - 1).report(), () -> delete(surplus));
    }

    private void delete(List<Surplus> surplus) {
        if (surplus.isEmpty()) {
            running = false;
            return;
        }
        calls.call(
                Operation.DESTROY,
                cloud -> {
                    surplus.forEach(each -> discard(cloud, each));
                    return surplus;
                },
                done -> running = false,
                failure -> running = false);
    }

    private static void discard(Cloud cloud, Surplus surplus) {
        String id = Texts.quoted(surplus.sighting().instance().id());
        try {
            cloud.discard(surplus.sighting(), surplus.warrant());
            LOG.log(System.Logger.Level.INFO, "Deleted surplus instance " + id + " of machine " + surplus.name());
        } catch (CloudException e) {
            LOG.log(
                    System.Logger.Level.WARNING,
                    "Instance " + id + " is surplus, and is left for the next sweep: "
                            + e.error().message());
        }
    }

    private void report(List<String> strays) {
        strays.stream()
                .filter(id -> !reportedStrays.contains(id))
                .forEach(id -> LOG.log(
                        System.Logger.Level.WARNING,
                        "Instance " + Texts.quoted(id) + " in account "
                                + connection.account().name()
                                + " has this installation's mark and belongs to no machine. It is left alone"));
        reportedStrays = strays;
    }
}
