package io.muster.provisioning.holds;

import io.muster.core.diagnosis.Operation;
import io.muster.core.event.Hold;
import io.muster.provisioning.calls.CloudCalls;
import io.muster.provisioning.calls.Connection;
import io.muster.provisioning.machines.Machines;
import io.muster.provisioning.machines.Times;
import io.muster.provisioning.machines.TrackedMachine;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;

/** Finds out whether a hold still holds: by a login, by the cloud's usage figures, or else by letting a machine try. */
final class Probes {
    private static final Duration SOON = Duration.ofSeconds(1);

    private final InstantSource clock;
    private final Machines machines;
    private final Connection connection;
    private final CloudCalls calls;
    private final Collection<Waitlist> lists;
    private final Set<TrackedMachine> exempt;
    /** The resources that the cloud gave figures for when it was last asked. */
    private Set<String> measured = Set.of();

    private boolean loggingIn;
    private boolean measuring;
    private Instant earlyMeasure = Instant.MAX;

    Probes(
            InstantSource clock,
            Machines machines,
            Connection connection,
            CloudCalls calls,
            Collection<Waitlist> lists,
            Set<TrackedMachine> exempt) {
        this.clock = clock;
        this.machines = machines;
        this.connection = connection;
        this.calls = calls;
        this.lists = lists;
        this.exempt = exempt;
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
                if (list.precedent().isEmpty()) {
                    // All its machines are on their way.
                    continue;
                }
                switch (list.hold.kind()) {
                    case CREDENTIALS -> {
                        if (list.hold.isForLogin()) {
                            logIn(list);
                        } else {
                            list.trial();
                        }
                    }
                    case QUOTA -> dueQuotas.add(list);
                    case PAUSED -> {
                        if (!connection.isPaused()) {
                            list.grantAll();
                        }
                    }
                    case CAPACITY, MACHINE -> list.trial();
                }
            }
        }
        if (!measuring && (!dueQuotas.isEmpty() || !earlyMeasure.isAfter(clock.instant()))) {
            earlyMeasure = Instant.MAX;
            measure(dueQuotas);
        }
    }

    /** Asks the cloud ahead of time, where it can be asked. No machine is spent on a trial for this. */
    void askSoon(Waitlist list) {
        if (list.hold.kind() == Hold.Kind.QUOTA) {
            earlyMeasure = Times.earlier(earlyMeasure, clock.instant().plus(SOON));
        } else if (list.hold.isForLogin() || list.hold.kind() == Hold.Kind.PAUSED) {
            list.probeSoon();
        }
    }

    void trialSucceeded(Waitlist list) {
        if (list.hold.isForLogin() || (list.hold.kind() == Hold.Kind.QUOTA && measured.contains(list.hold.subject()))) {
            askSoon(list);
        } else {
            list.widen();
        }
    }

    private boolean isBeingAsked(Waitlist list) {
        return (loggingIn && list.hold.isForLogin()) || (measuring && list.hold.kind() == Hold.Kind.QUOTA);
    }

    private void logIn(Waitlist list) {
        Instant now = clock.instant();
        loggingIn = true;
        calls.call(
                Operation.AUTHENTICATE,
                cloud -> {
                    cloud.distrustSession(now);
                    return cloud.identity();
                },
                identity -> {
                    loggingIn = false;
                    connection.checked(null);
                    list.grantAll();
                },
                stillRefused -> {
                    loggingIn = false;
                    connection.checked(stillRefused.error());
                });
    }

    /** One reading serves every quota hold, since a machine needs room under all quotas at once. */
    private void measure(List<Waitlist> due) {
        QuotaAllocator room = new QuotaAllocator(
                machines.all(),
                exempt,
                lists.stream()
                        .filter(list -> list.hold.kind() == Hold.Kind.QUOTA)
                        .toList());
        if (!room.isWanted()) {
            return;
        }
        measuring = true;
        calls.call(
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
