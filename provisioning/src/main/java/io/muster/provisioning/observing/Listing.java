package io.muster.provisioning.observing;

import io.muster.core.diagnosis.CloudError;
import io.muster.core.diagnosis.Operation;
import io.muster.core.lifecycle.Attempt;
import io.muster.provisioning.calls.CloudCalls;
import io.muster.provisioning.cloud.Sighting;
import io.muster.provisioning.machines.ListResult;
import io.muster.provisioning.machines.Machines;
import io.muster.provisioning.machines.TrackedMachine;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/** One list call, and the attempts that were open when it began. It says nothing about later ones. */
record Listing(Instant at, Map<TrackedMachine, Attempt> attempts) {
    /** {@code images} has those that were checked, and whether each exists. */
    record Found(String identity, List<Sighting> sightings, Map<String, Boolean> images) {}

    void deliver(Machines machines, Found found) {

        Map<String, List<Sighting>> byToken =
                found.sightings().stream().collect(Collectors.groupingBy(Sighting::token));
        wake(
                machines,
                attempt -> new ListResult(
                        at,
                        byToken.getOrDefault(attempt.token(), List.of()),
                        CloudCalls.identityError(attempt.launch().identity(), found.identity(), Operation.OBSERVE),
                        Optional.ofNullable(attempt.launch().imageId())
                                .map(found.images()::get)
                                .orElse(null)));
    }

    void fail(Machines machines, CloudError error) {

        wake(machines, attempt -> new ListResult(at, List.of(), error, null));
    }

    private void wake(Machines machines, Function<Attempt, ListResult> looks) {
        attempts.forEach((machine, then) -> {
            Attempt now = machine.state().attempt();
            boolean undisturbed = now != null && now.token().equals(then.token()) && now.stage() == then.stage();
            if (undisturbed) {
                machine.offer(looks.apply(now));
            }
            machines.wake(machine);
        });
    }
}
