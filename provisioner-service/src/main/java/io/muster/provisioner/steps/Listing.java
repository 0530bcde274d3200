package io.muster.provisioner.steps;

import io.muster.core.diagnosis.CloudError;
import io.muster.core.diagnosis.Operation;
import io.muster.core.lifecycle.Attempt;
import io.muster.provisioner.cloud.Sighting;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/** One list call, and the attempts that were open when it began. It says nothing about later ones. */
record Listing(Instant at, Map<Tracked, Attempt> attempts) {
    /** {@code images} has those that were checked, and whether each exists. */
    record Found(String identity, List<Sighting> sightings, Map<String, Boolean> images) {}

    void deliver(Bench bench, Found found) {
        bench.checked(null);
        Map<String, List<Sighting>> byToken =
                found.sightings().stream().collect(Collectors.groupingBy(Sighting::token));
        wake(
                bench,
                attempt -> new Look(
                        at,
                        byToken.getOrDefault(attempt.token(), List.of()),
                        Bench.identityError(attempt.launch(), found.identity(), Operation.OBSERVE),
                        Optional.ofNullable(attempt.launch().imageId())
                                .map(found.images()::get)
                                .orElse(null)));
    }

    void fail(Bench bench, CloudError error) {
        bench.checked(error);
        wake(bench, attempt -> new Look(at, List.of(), error, null));
    }

    private void wake(Bench bench, Function<Attempt, Look> looks) {
        attempts.forEach((machine, then) -> {
            Attempt now = machine.machine.attempt();
            boolean undisturbed = now != null && now.token().equals(then.token()) && now.stage() == then.stage();
            if (undisturbed && !machine.busy && !machine.notes().lastCall.isAfter(at)) {
                machine.notes().look = looks.apply(now);
            }
            bench.wake(machine);
        });
    }
}
