package io.muster.provisioning.pacing;

import io.muster.core.event.Hold;
import io.muster.core.lifecycle.Attempt;
import io.muster.core.lifecycle.Phase;
import io.muster.core.lifecycle.Stage;
import io.muster.core.lifecycle.Trouble;
import io.muster.core.spec.MachineSpec;
import io.muster.core.spec.Placement;
import io.muster.provisioning.machines.TrackedMachine;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What an account's places have lately shown about their capacity. A cloud can accept a create and refuse it seconds
 * later, so machines that have somewhere else to go enter a place in a window that widens as builds there survive.
 */
public final class PlacementWindows {
    private static final int FIRST_WINDOW = 24;
    private static final int WIDENING = 2;
    private static final int WIDEST_WINDOW = 1 << 20;
    /** A build that has lasted this long has found its host. */
    private static final Duration PROVEN_AFTER = Duration.ofSeconds(30);

    private static final Duration REMEMBERED_FOR = Duration.ofMinutes(5);

    private final InstantSource clock;
    private final Map<Hold, Place> places = new LinkedHashMap<>();
    private final Map<TrackedMachine, Visit> visits = new HashMap<>();

    /** {@code setback} is the one that the machine came with, and so says nothing about this place. */
    private record Visit(Place place, @Nullable Trouble setback) {}

    private final class Place {
        final SlotQueue queue = new SlotQueue(this::slots);
        int window = FIRST_WINDOW;
        Instant lastUsed = clock.instant();
        Instant refusedAt = Instant.MIN;

        boolean hasJustRefused() {
            return refusedAt.plus(REMEMBERED_FOR).isAfter(clock.instant());
        }

        /** After a refusal its queue is let through, to choose again. Whoever still comes has nowhere better. */
        private int slots() {
            return hasJustRefused() ? Integer.MAX_VALUE : window;
        }
    }

    public PlacementWindows(InstantSource clock) {
        this.clock = clock;
    }

    /** The candidates in their order, but with those that have just refused last, the most recent at the very end. */
    public List<Placement> rank(MachineSpec spec, List<Placement> candidates) {
        List<Placement> ranked = new ArrayList<>(candidates);
        ranked.sort(Comparator.comparing(placement -> {
            Place place = places.get(Hold.capacity(spec, placement));
            return place != null && place.hasJustRefused() ? place.refusedAt : Instant.MIN;
        }));
        return ranked;
    }

    /** If the window is full the machine is queued, and is looked at again in its turn. */
    public boolean enter(TrackedMachine machine, Placement placement) {
        Place place = place(machine.state().order().spec(), placement);
        Visit former = visits.get(machine);
        if (former != null && !former.place().equals(place)) {
            forget(machine);
        }
        visits.put(machine, new Visit(place, machine.state().setback()));
        return place.queue.enter(machine);
    }

    public void refused(MachineSpec spec, Placement placement) {
        Place place = place(spec, placement);
        place.refusedAt = clock.instant();
        place.window = 1;
    }

    /** A failed machine keeps its slot until the verdict, or others would pour in just before the place is known to be full. */
    public void update(TrackedMachine machine) {
        Visit visit = visits.get(machine);
        if (visit == null) {
            return;
        }
        Attempt attempt = machine.state().attempt();
        Trouble setback = machine.state().setback();
        boolean survives = attempt != null
                && attempt.stage() == Stage.BUILDING
                && !attempt.since().plus(PROVEN_AFTER).isAfter(clock.instant());
        if (machine.state().phase() == Phase.PROVISIONED || (survives && setback == null)) {
            visit.place().window = Math.min(visit.place().window + WIDENING, WIDEST_WINDOW);
            forget(machine);
        } else if (machine.state().order().ends()
                || machine.state().snag() != null
                || (setback != null && setback.verdict() != null && !setback.equals(visit.setback()))) {
            forget(machine);
        }
    }

    public void forget(TrackedMachine machine) {
        Visit visit = visits.remove(machine);
        if (visit != null) {
            visit.place().queue.forget(machine);
            visit.place().lastUsed = clock.instant();
        }
    }

    public void admit(Consumer<TrackedMachine> advance) {
        List.copyOf(places.values()).forEach(place -> place.queue.admit(advance));
        // What a place could take some time ago says little about now.
        places.values()
                .removeIf(place -> place.queue.isEmpty()
                        && !place.hasJustRefused()
                        && place.lastUsed.plus(REMEMBERED_FOR.multipliedBy(2)).isBefore(clock.instant()));
    }

    private Place place(MachineSpec spec, Placement placement) {
        return places.computeIfAbsent(Hold.capacity(spec, placement), any -> new Place());
    }
}
