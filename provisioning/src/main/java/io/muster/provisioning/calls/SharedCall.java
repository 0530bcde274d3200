package io.muster.provisioning.calls;

import io.muster.core.diagnosis.Operation;
import io.muster.core.lifecycle.Machine;
import io.muster.core.text.Durations;
import io.muster.provisioning.cloud.Cloud;
import io.muster.provisioning.machines.Machines;
import io.muster.provisioning.machines.Times;
import io.muster.provisioning.machines.TrackedMachine;
import io.muster.provisioning.pacing.Pace;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One call in place of many, for machines that need the same of the cloud at about the same time. Each machine then takes its own step
 * with the answer. One that has nobody to share with, or whose shared call failed, takes its step without.
 *
 * @param <Q> what one machine asks
 * @param <A> the answer for all
 */
public final class SharedCall<Q, A> {
    /** A machine that has waited longer than this for a slot reads the cloud anew. */
    private static final Duration FRESH_FOR = Duration.ofMinutes(1);

    private static final Duration LONGEST_REST = Duration.ofSeconds(10);

    private final Parts parts;
    private final Operation operation;
    private final int mostMachines;
    private final BiFunction<Cloud, List<Q>, A> call;
    private final Map<TrackedMachine, Asked<Q>> waiting = new LinkedHashMap<>();

    private Instant due = Instant.MAX;
    private boolean calling;
    private Instant restsUntil = Instant.EPOCH;
    private @Nullable Round<Q, A> last;

    /** What it works with. */
    public record Parts(InstantSource clock, Machines machines, Connection connection, Pace pace, CloudCalls calls) {}

    /** A question stands only while the machine and the account are as they were when it was asked. */
    private record Asked<Q>(Q question, Machine state, Cloud cloud) {}

    /** {@code unused} has the machines that have yet to take their step. */
    private record Round<Q, A>(Instant at, Optional<A> answer, Map<TrackedMachine, Asked<Q>> unused) {}

    public SharedCall(Parts parts, Operation operation, int mostMachines, BiFunction<Cloud, List<Q>, A> call) {
        this.parts = parts;
        this.operation = operation;
        this.mostMachines = mostMachines;
        this.call = call;
    }

    /**
     * Runs the step if the machine's answer has come and it has a slot. If not, the machine is looked at again once that is so. The call
     * is made at {@code wantedAt}, or sooner for another machine.
     */
    public void use(TrackedMachine machine, Q question, Instant wantedAt, Consumer<Optional<A>> step) {
        Round<Q, A> round = last;
        if (round == null || !stands(machine, round.unused().get(machine))) {
            waiting.put(
                    machine,
                    new Asked<>(question, machine.state(), parts.connection().cloud()));
            due = Times.earlier(due, wantedAt);
        } else if (parts.pace().upkeep().enter(machine)) {
            round.unused().remove(machine);
            if (round.unused().isEmpty()) {
                last = null;
            }
            step.accept(round.answer()
                    .filter(any -> parts.clock().instant().isBefore(round.at().plus(FRESH_FOR))));
        }
    }

    /** Whether machines still wait for a slot in which to use the last answer. */
    public boolean isInUse() {
        return last != null
                && last.unused().keySet().stream().anyMatch(parts.pace().upkeep()::isQueued);
    }

    public Instant next() {
        return calling || waiting.isEmpty() || isInUse()
                ? Instant.MAX
                : Collections.max(List.of(due, restsUntil, parts.pace().pausedUntil()));
    }

    public void tick() {
        Instant now = parts.clock().instant();
        if (next().isAfter(now)) {
            return;
        }
        Map<TrackedMachine, Asked<Q>> batch = takeBatch();
        if (batch.size() < 2) {
            deliver(new Round<>(now, Optional.empty(), batch));
            return;
        }
        List<Q> questions = batch.values().stream().map(Asked::question).toList();
        batch.keySet().forEach(machine -> machine.setBusy(true));
        calling = true;
        parts.calls()
                .call(
                        operation,
                        cloud -> call.apply(cloud, questions),
                        answer -> end(new Round<>(now, Optional.of(answer), batch)),
                        failure -> end(new Round<>(now, Optional.empty(), batch)));
    }

    public void forget(TrackedMachine machine) {
        waiting.remove(machine);
    }

    private Map<TrackedMachine, Asked<Q>> takeBatch() {
        Map<TrackedMachine, Asked<Q>> batch = new LinkedHashMap<>();
        while (!waiting.isEmpty() && batch.size() < mostMachines) {
            TrackedMachine machine = waiting.keySet().iterator().next();
            Asked<Q> asked = waiting.remove(machine);
            if (machine.mayTakeStep() && stands(machine, asked)) {
                batch.put(machine, asked);
            } else {
                parts.machines().wake(machine);
            }
        }
        due = waiting.isEmpty() ? Instant.MAX : due;
        return batch;
    }

    private boolean stands(TrackedMachine machine, @Nullable Asked<Q> asked) {
        return asked != null
                && asked.state().equals(machine.state())
                && asked.cloud().equals(parts.connection().cloud());
    }

    /** It rests for as long as the call took, so that a large account is not listed without a break. */
    private void end(Round<Q, A> round) {
        Instant now = parts.clock().instant();
        calling = false;
        restsUntil = now.plus(Durations.shorter(Duration.between(round.at(), now), LONGEST_REST));
        round.unused().keySet().forEach(machine -> machine.setBusy(false));
        deliver(round);
    }

    private void deliver(Round<Q, A> round) {
        last = round;
        round.unused().keySet().forEach(parts.machines()::wake);
    }
}
