package io.muster.provisioner.steps;

import io.muster.core.diagnosis.Operation;
import io.muster.core.event.Hold;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;

/** Finds out whether a hold still holds: by a login, by the cloud's usage figures, or else by letting a machine try. */
final class Probes {
    private static final Duration SOON = Duration.ofSeconds(1);

    private final Bench bench;
    private final Collection<Waitlist> lists;
    /** The resources that the cloud gave figures for when it was last asked. */
    private Set<String> measured = Set.of();

    private boolean loggingIn;
    private boolean measuring;
    private Instant earlyMeasure = Instant.MAX;

    Probes(Bench bench, Collection<Waitlist> lists) {
        this.bench = bench;
        this.lists = lists;
    }

    Instant next() {
        return lists.stream()
                .filter(list -> !isBeingAsked(list))
                .map(Waitlist::next)
                .reduce(measuring ? Instant.MAX : earlyMeasure, Times::earlier);
    }

    void tick() {
        List<Waitlist> dueQuotas = new ArrayList<>();
        for (Waitlist list : lists) {
            if (list.isProbeDue() && !isBeingAsked(list)) {
                list.probing();
                if (list.example().isEmpty()) {
                    // All its machines are on their way.
                    continue;
                }
                switch (list.hold.kind()) {
                    case CREDENTIALS -> logIn(list);
                    case QUOTA -> dueQuotas.add(list);
                    case PAUSED -> {
                        if (!bench.isPaused()) {
                            list.grantAll();
                        }
                    }
                    case CAPACITY, MACHINE -> list.trial();
                }
            }
        }
        if (!measuring && (!dueQuotas.isEmpty() || !earlyMeasure.isAfter(bench.now()))) {
            earlyMeasure = Instant.MAX;
            measure(dueQuotas);
        }
    }

    /** Asks the cloud ahead of time, where it can be asked. No machine is spent on a trial for this. */
    void askSoon(Waitlist list) {
        if (list.hold.kind() == Hold.Kind.QUOTA) {
            earlyMeasure = Times.earlier(earlyMeasure, bench.now().plus(SOON));
        } else if (list.hold.kind() == Hold.Kind.CREDENTIALS || list.hold.kind() == Hold.Kind.PAUSED) {
            list.probeSoon();
        }
    }

    void trialSucceeded(Waitlist list) {
        if (list.hold.kind() == Hold.Kind.CREDENTIALS
                || (list.hold.kind() == Hold.Kind.QUOTA && measured.contains(list.hold.subject()))) {
            askSoon(list);
        } else {
            list.widen();
        }
    }

    private boolean isBeingAsked(Waitlist list) {
        return (loggingIn && list.hold.kind() == Hold.Kind.CREDENTIALS)
                || (measuring && list.hold.kind() == Hold.Kind.QUOTA);
    }

    private void logIn(Waitlist list) {
        Instant now = bench.now();
        loggingIn = true;
        bench.call(
                Operation.AUTHENTICATE,
                cloud -> {
                    cloud.distrustSession(now);
                    return cloud.identity();
                },
                identity -> {
                    loggingIn = false;
                    bench.checked(null);
                    list.grantAll();
                },
                stillRefused -> {
                    loggingIn = false;
                    bench.checked(stillRefused.error());
                });
    }

    /** One reading serves every quota hold, since a machine needs room under all quotas at once. */
    private void measure(List<Waitlist> due) {
        Room room = new Room(
                bench.machines.values(),
                lists.stream()
                        .filter(list -> list.hold.kind() == Hold.Kind.QUOTA)
                        .toList());
        if (!room.isWanted()) {
            return;
        }
        measuring = true;
        bench.call(
                Operation.OBSERVE,
                room::measure,
                figures -> {
                    measuring = false;
                    measured = figures.headroom().keySet();
                    room.share(figures);
                    due.stream()
                            .filter(list -> !measured.contains(list.hold.subject()))
                            .forEach(Waitlist::trial);
                },
                failure -> {
                    measuring = false;
                    measured = Set.of();
                    due.forEach(Waitlist::trial);
                });
    }
}
