package io.muster.provisioner.steps;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import io.muster.core.diagnosis.CloudError;
import io.muster.core.diagnosis.Operation;
import io.muster.core.lifecycle.Attempt;
import io.muster.core.lifecycle.Stage;
import io.muster.core.text.Durations;
import io.muster.provisioner.cloud.Cloud;
import io.muster.provisioner.cloud.CloudException;
import io.muster.provisioner.cloud.Sighting;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Looks at all of an account's waiting machines with one list call, and now and then at the provisioned ones too. */
final class Poller {
    private static final Duration SHORTEST_GAP = Duration.ofMillis(500);
    private static final Duration LONGEST_GAP = Duration.ofSeconds(10);
    /** A wait that has lasted long will not end this second, so it is polled at this fraction of its age. */
    private static final int AGE_PER_GAP = 5;

    /** Repeated bad logins can lock a user out, and no machine is observed through this account yet. */
    private static final Duration UNUSED_LOGIN_GAP = Duration.ofMinutes(10);

    private final Bench bench;
    private final Sweep sweep;
    private final Set<Tracked> waiting = new LinkedHashSet<>();
    private @Nullable String installation;
    private boolean listing;
    private Instant youngest = Instant.EPOCH;
    private Instant lastEnd = Instant.EPOCH;
    private Duration lastLength = Duration.ZERO;
    private Instant nextRound = Instant.EPOCH;
    private boolean lastRoundFailed;

    private record Listing(String identity, List<Sighting> sightings, Map<String, Boolean> images) {}

    /** One list call, and the attempts that were open when it began. It says nothing about later ones. */
    private record Poll(Instant at, boolean isRound, Map<Tracked, Attempt> attempts) {}

    Poller(Bench bench) {
        this.bench = bench;
        sweep = new Sweep(bench);
    }

    /** Until then there is nothing of ours in the account to look for, and a round only checks the login. */
    void learn(String installationId) {
        if (installation == null) {
            observeSoon();
        }
        installation = installationId;
    }

    /** The machine is woken with a look that began after this call. */
    void await(Tracked machine) {
        waiting.add(machine);
        youngest = Times.later(
                youngest,
                requireNonNullElse(
                        machine.notes().deletingSince, machine.attempt().since()));
    }

    void forget(Tracked machine) {
        waiting.remove(machine);
    }

    List<String> strays() {
        return sweep.strays();
    }

    void observeSoon() {
        nextRound = Instant.EPOCH;
    }

    Instant next() {
        if (listing) {
            return Instant.MAX;
        }
        Duration byAge = Durations.shorter(Duration.between(youngest, lastEnd).dividedBy(AGE_PER_GAP), LONGEST_GAP);
        Instant nextPoll = lastEnd.plus(Durations.longer(Durations.longer(SHORTEST_GAP, lastLength), byAge));
        return Times.later(
                waiting.isEmpty() ? nextRound : Times.earlier(nextRound, nextPoll), bench.pace.pausedUntil());
    }

    void tick() {
        Instant now = bench.now();
        if (next().isAfter(now)) {
            return;
        }
        Poll poll = begin(now);
        if (poll.attempts().isEmpty() && !poll.isRound()) {
            return;
        }
        String ours = installation;
        if (ours == null) {
            checkLogin(poll);
            return;
        }
        Set<String> tokens = poll.isRound()
                ? Set.of()
                : poll.attempts().values().stream().map(Attempt::token).collect(toSet());
        List<String> images = poll.attempts().values().stream()
                .filter(attempt -> poll.isRound() && attempt.stage() == Stage.RUNNING)
                .flatMap(attempt -> Stream.ofNullable(attempt.launch().imageId()))
                .distinct()
                .toList();
        listing = true;
        bench.call(
                Operation.OBSERVE,
                cloud -> new Listing(cloud.identity(), cloud.list(ours, tokens), checkImages(cloud, images)),
                found -> listed(poll, found),
                failure -> failed(poll, failure.error()));
    }

    private void checkLogin(Poll poll) {
        listing = true;
        bench.call(
                Operation.AUTHENTICATE,
                Cloud::identity,
                identity -> listed(poll, new Listing(identity, List.of(), Map.of())),
                failure -> {
                    nextRound = Times.later(nextRound, bench.now().plus(UNUSED_LOGIN_GAP));
                    failed(poll, failure.error());
                });
    }

    private Poll begin(Instant now) {
        boolean isRound = !nextRound.isAfter(now);
        Map<Tracked, Attempt> attempts = new LinkedHashMap<>();
        for (Tracked machine : isRound ? bench.machines.values() : waiting) {
            Attempt attempt = machine.machine.attempt();
            if (attempt != null && (waiting.contains(machine) || attempt.stage() == Stage.RUNNING)) {
                attempts.put(machine, attempt);
            }
        }
        waiting.clear();
        if (isRound) {
            nextRound = now.plus(bench.account().observeInterval());
        }
        return new Poll(now, isRound, attempts);
    }

    /** An image that cannot be checked is left out. It must never get in the way of seeing the instances. */
    private static Map<String, Boolean> checkImages(Cloud cloud, List<String> images) {
        Map<String, Boolean> exists = new HashMap<>();
        for (String image : images) {
            try {
                exists.put(image, cloud.hasImage(image));
            } catch (CloudException e) {
                if (e.error().status() == null) {
                    // The service does not answer, and each further image would cost another timeout.
                    break;
                }
            }
        }
        return exists;
    }

    private void listed(Poll poll, Listing found) {
        bench.checked(null);
        Map<String, List<Sighting>> byToken =
                found.sightings().stream().collect(Collectors.groupingBy(Sighting::token));
        deliver(
                poll,
                attempt -> new Look(
                        poll.at(),
                        byToken.getOrDefault(attempt.token(), List.of()),
                        Bench.identityError(attempt.launch(), found.identity(), Operation.OBSERVE),
                        found.images().get(attempt.launch().imageId())));
        if (poll.isRound()) {
            lastRoundFailed = false;
            sweep.run(found.sightings());
        }
    }

    private void failed(Poll poll, CloudError error) {
        bench.checked(error);
        if (poll.isRound() && !lastRoundFailed) {
            // One missed round is not worth a warning on every provisioned machine.
            poll.attempts().values().removeIf(attempt -> attempt.stage() == Stage.RUNNING);
            lastRoundFailed = true;
        }
        deliver(poll, attempt -> new Look(poll.at(), List.of(), error, null));
    }

    private void deliver(Poll poll, Function<Attempt, Look> looks) {
        listing = false;
        lastEnd = bench.now();
        lastLength = Durations.shorter(Duration.between(poll.at(), lastEnd), LONGEST_GAP);
        poll.attempts().forEach((machine, then) -> {
            Attempt now = machine.machine.attempt();
            boolean undisturbed = now != null && now.token().equals(then.token()) && now.stage() == then.stage();
            if (undisturbed && !machine.busy && !machine.notes().lastCall.isAfter(poll.at())) {
                machine.notes().look = looks.apply(now);
            }
            bench.wake(machine);
        });
    }
}
