package io.muster.provisioner.steps;

import static java.util.Objects.requireNonNull;

import io.muster.core.diagnosis.CloudError;
import io.muster.core.diagnosis.Finding;
import io.muster.core.diagnosis.Operation;
import io.muster.core.event.Activity;
import io.muster.core.event.Outcome;
import io.muster.core.event.Report;
import io.muster.core.event.Warning;
import io.muster.core.lifecycle.Attempt;
import io.muster.core.lifecycle.Machine;
import io.muster.core.text.Durations;
import io.muster.provisioner.cloud.Cloud;
import io.muster.provisioner.cloud.Sighting;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Keeps looking for a provisioned instance that the cloud no longer shows, and says what it has left. It deletes nothing. */
final class LostInstances {
    /** Each round's list shows an instance that is back. Reading one by itself costs calls, so it is done ever more rarely. */
    private static final int AGE_PER_SEARCH_GAP = 4;

    private static final Duration LONGEST_SEARCH_GAP = Duration.ofHours(1);

    private final Bench bench;

    LostInstances(Bench bench) {
        this.bench = bench;
    }

    void lose(Tracked machine, Trace trace) {
        Attempt attempt = machine.attempt();
        CloudError error = trace.sighting()
                .filter(sighting -> sighting.condition() == Sighting.Condition.GONE)
                .map(Sighting::fault)
                .orElseGet(() -> Finding.INSTANCE_VANISHED.error(
                        Operation.OBSERVE,
                        "The cloud no longer shows instance "
                                + requireNonNull(attempt.instance()).id() + ". Muster did not remove it."));
        machine.notes().nextSearch = bench.now();
        Report lost = bench.failure(machine, Activity.RUN, error, Outcome.EXISTS);
        bench.report(
                machine,
                Stream.concat(Stream.of(lost), trace.news(attempt).stream()).toArray(Report[]::new));
    }

    void advance(Tracked machine) {
        Look look = machine.notes().look;
        if (look == null) {
            return;
        }
        Attempt attempt = machine.attempt();
        Optional<Sighting> listed = look.of(attempt).filter(Sighting::exists);
        if (listed.isPresent()) {
            recover(machine, listed.get());
        } else if (look.error() != null || !isSearchDue(machine)) {
            machine.dropLook();
        } else if (bench.upkeep.enter(machine)) {
            putOffSearch(machine, attempt);
            bench.callAbout(
                    machine,
                    Operation.OBSERVE,
                    Trace::of,
                    trace -> trace.existing()
                            .ifPresentOrElse(
                                    sighting -> recover(machine, sighting),
                                    () -> trace.news(attempt).ifPresent(news -> bench.report(machine, news))),
                    leftForTheNextSearch -> {});
        }
    }

    /** Keeps the warnings true about what earlier instances of a protected machine have left. */
    void lookAtSpared(Tracked machine) {
        Machine basis = machine.machine;
        if (basis.spared().isEmpty() || !isSearchDue(machine) || !bench.upkeep.enter(machine)) {
            return;
        }
        putOffSearch(machine, machine.attempt());
        bench.call(
                machine,
                Operation.OBSERVE,
                cloud -> basis.spared().stream()
                        .filter(attempt -> attempt.launch().identity().equals(cloud.identity()))
                        .flatMap(attempt -> sparedNews(cloud, basis, attempt).stream())
                        .toArray(Report[]::new),
                news -> {
                    if (news.length > 0) {
                        bench.report(machine, basis, news);
                    }
                },
                leftForTheNextSearch -> {});
    }

    void recover(Tracked machine, Sighting sighting) {
        Attempt attempt = machine.attempt();
        // What Watching finds next replaces the rest.
        List<Warning> warnings = Stream.concat(
                        attempt.warnings().stream()
                                .filter(warning -> warning.kind().equals(Warning.IMAGE_GONE)
                                        || warning.kind().equals(Warning.NOT_UPDATED)),
                        Watching.notRunning(bench, machine, sighting).stream())
                .toList();
        // What shows again may be a create that landed late, or a restored backup, with the labels of that time.
        if (!attempt.firstLabels().equals(attempt.labels())
                && warnings.stream().noneMatch(each -> each.kind().equals(Warning.NOT_UPDATED))) {
            warnings = Stream.concat(warnings.stream(), Stream.of(Warning.LABELS_BEING_SET))
                    .toList();
        }
        machine.forgetNotes();
        bench.report(
                machine, new Report.InstanceFound(attempt.token(), Watching.instance(attempt, sighting), warnings));
    }

    private Optional<Report> sparedNews(Cloud cloud, Machine machine, Attempt spared) {
        Trace trace = Trace.of(cloud, bench.job(machine, spared, Operation.OBSERVE));
        return trace.existing()
                .map(back -> new Trace(trace.sighting(), List.of("itself: the cloud shows it again")))
                .orElse(trace)
                .news(spared);
    }

    private boolean isSearchDue(Tracked machine) {
        return !bench.now().isBefore(machine.notes().nextSearch);
    }

    private void putOffSearch(Tracked machine, Attempt attempt) {
        Duration byAge = Duration.between(attempt.since(), bench.now()).dividedBy(AGE_PER_SEARCH_GAP);
        Duration gap = Durations.longer(byAge, bench.account().observeInterval().dividedBy(2));
        machine.notes().nextSearch = bench.now().plus(Durations.shorter(gap, LONGEST_SEARCH_GAP));
    }
}
