package io.muster.provisioning.observing;

import static java.util.Objects.requireNonNull;

import io.muster.core.diagnosis.CloudError;
import io.muster.core.diagnosis.Finding;
import io.muster.core.diagnosis.Operation;
import io.muster.core.event.Activity;
import io.muster.core.event.Evidence;
import io.muster.core.event.Outcome;
import io.muster.core.event.Report;
import io.muster.core.event.Warning;
import io.muster.core.lifecycle.Attempt;
import io.muster.core.lifecycle.Machine;
import io.muster.core.text.Durations;
import io.muster.provisioning.calls.CloudCalls;
import io.muster.provisioning.calls.Connection;
import io.muster.provisioning.cloud.Cloud;
import io.muster.provisioning.cloud.Sighting;
import io.muster.provisioning.machines.ListResult;
import io.muster.provisioning.machines.Reports;
import io.muster.provisioning.machines.TrackedMachine;
import io.muster.provisioning.pacing.Pace;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps looking for a provisioned instance that the cloud no longer shows, and says what it has left. It deletes nothing. */
public record LostInstances(InstantSource clock, Connection connection, Pace pace, CloudCalls calls, Reports reports) {
    /** Each round's list shows an instance that is back. Reading one by itself costs calls, so it is done ever more rarely. */
    private static final int AGE_PER_SEARCH_GAP = 4;

    private static final Duration LONGEST_SEARCH_GAP = Duration.ofHours(1);

    private static final class Notes {
        /** When a lost instance and its leftovers are next read one by one. */
        Instant nextSearch = Instant.EPOCH;
    }

    public void lose(TrackedMachine machine, DirectRead read) {
        Attempt attempt = machine.attempt();
        CloudError error = read.sighting()
                .filter(sighting -> sighting.condition() == Sighting.Condition.GONE)
                .map(Sighting::fault)
                .orElseGet(() -> Finding.INSTANCE_VANISHED.error(
                        Operation.OBSERVE,
                        "The cloud no longer shows instance "
                                + requireNonNull(attempt.instance()).id() + ". Muster did not remove it."));
        notes(machine).nextSearch = clock.instant();
        Report.ProvisionFailed lost = reports.failure(machine, Activity.RUN, error, Outcome.EXISTS);
        if (read.sighting()
                .filter(sighting -> sighting.condition() == Sighting.Condition.GONE)
                .isPresent()) {
            lost = new Report.ProvisionFailed(
                    lost.revision(), lost.token(), lost.failure().with(Evidence.ENDED));
        }
        reports.report(
                machine,
                Stream.concat(Stream.of(lost), read.news(attempt).stream()).toArray(Report[]::new));
    }

    public void advance(TrackedMachine machine) {
        ListResult result = machine.listResult();
        if (result == null) {
            return;
        }
        Attempt attempt = machine.attempt();
        Optional<Sighting> listed = result.of(attempt).filter(Sighting::exists);
        if (listed.isPresent()) {
            recover(machine, listed.get());
        } else if ((result.error() != null) != attempt.hasWarning(Warning.UNOBSERVED) && attempt.health() != null) {
            machine.dropListResult();
            reportSight(machine, result.error());
        } else if (result.error() != null || !isSearchDue(machine)) {
            machine.dropListResult();
        } else if (pace.upkeep().enter(machine)) {
            putOffSearch(machine, attempt);
            calls.callAbout(
                    machine,
                    Operation.OBSERVE,
                    DirectRead::of,
                    read -> read.existing()
                            .ifPresentOrElse(
                                    sighting -> recover(machine, sighting),
                                    () -> read.news(attempt).ifPresent(news -> reports.report(machine, news))),
                    leftForTheNextSearch -> {});
        }
    }

    /** Keeps the warnings true about what earlier instances of a protected machine have left. */
    void lookAtSpared(TrackedMachine machine) {
        Machine basis = machine.state();
        if (basis.spared().isEmpty() || !isSearchDue(machine) || !pace.upkeep().enter(machine)) {
            return;
        }
        putOffSearch(machine, machine.attempt());
        calls.call(
                machine,
                Operation.OBSERVE,
                cloud -> basis.spared().stream()
                        .filter(attempt -> attempt.launch().identity().equals(cloud.identity()))
                        .flatMap(attempt -> sparedNews(cloud, basis, attempt).stream())
                        .toArray(Report[]::new),
                news -> {
                    if (news.length > 0) {
                        reports.report(machine, basis, news);
                    }
                },
                leftForTheNextSearch -> {});
    }

    public void recover(TrackedMachine machine, Sighting sighting) {
        Attempt attempt = machine.attempt();
        // What WatchStep finds next replaces the rest.
        List<Warning> warnings = Stream.concat(
                        attempt.warnings().stream()
                                .filter(warning -> warning.kind().equals(Warning.IMAGE_GONE)
                                        || warning.kind().equals(Warning.NOT_UPDATED)),
                        WatchStep.wrongState(reports, machine, sighting).stream())
                .toList();
        // What shows again may be a create that landed late, or a restored backup, with the labels of that time.
        if (!attempt.firstLabels().equals(attempt.labels())
                && warnings.stream().noneMatch(each -> each.kind().equals(Warning.NOT_UPDATED))) {
            warnings = Stream.concat(warnings.stream(), Stream.of(Warning.LABELS_BEING_SET))
                    .toList();
        }
        machine.forgetNotes();
        reports.report(
                machine, new Report.InstanceFound(attempt.token(), WatchStep.instance(attempt, sighting), warnings));
    }

    /** A pool must not heal a member on the word of an account that has stopped answering since. */
    private void reportSight(TrackedMachine machine, @Nullable CloudError error) {
        Attempt attempt = machine.attempt();
        List<Warning> warnings = Stream.concat(
                        attempt.warnings().stream()
                                .filter(warning -> !warning.kind().equals(Warning.UNOBSERVED)),
                        Stream.ofNullable(error).map(WatchStep::unobserved))
                .toList();
        reports.report(
                machine,
                new Report.DriftObserved(
                        attempt.token(), requireNonNull(attempt.instance()), warnings, attempt.labels()));
    }

    private Optional<Report> sparedNews(Cloud cloud, Machine machine, Attempt spared) {
        DirectRead read = DirectRead.of(cloud, calls.job(machine, spared, Operation.OBSERVE));
        return read.existing()
                .map(back -> new DirectRead(read.sighting(), List.of("itself: the cloud shows it again")))
                .orElse(read)
                .news(spared);
    }

    private boolean isSearchDue(TrackedMachine machine) {
        return !clock.instant().isBefore(notes(machine).nextSearch);
    }

    private void putOffSearch(TrackedMachine machine, Attempt attempt) {
        Duration byAge = Duration.between(attempt.since(), clock.instant()).dividedBy(AGE_PER_SEARCH_GAP);
        Duration gap =
                Durations.longer(byAge, connection.account().observeInterval().dividedBy(2));
        notes(machine).nextSearch = clock.instant().plus(Durations.shorter(gap, LONGEST_SEARCH_GAP));
    }

    private static Notes notes(TrackedMachine machine) {
        return machine.notes(Notes.class, Notes::new);
    }
}
