package io.muster.provisioner.steps;

import io.muster.core.diagnosis.CloudError;
import io.muster.core.diagnosis.Operation;
import io.muster.core.lifecycle.Attempt;
import io.muster.core.lifecycle.Stage;
import io.muster.core.text.Durations;
import io.muster.provisioner.cloud.Cloud;
import io.muster.provisioner.cloud.CloudException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Now and then lists all that the installation has in an account: to observe provisioned machines, to sweep, and to check the login. */
final class Rounds {
    /** A large account is observed less often, at 200 machines a second, so that its cloud is not kept listing without a break. */
    private static final Duration GAP_PER_MACHINE = Duration.ofMillis(5);

    /** Repeated bad logins can lock a user out, and no machine is observed through this account yet. */
    private static final Duration UNUSED_LOGIN_GAP = Duration.ofMinutes(10);

    private static final Duration SECOND_LOGIN_GAP = Duration.ofSeconds(5);

    private final Bench bench;
    private final Sweep sweep;
    private @Nullable String installation;
    private boolean listing;
    private Instant nextRound = Instant.EPOCH;
    private boolean lastRoundFailed;

    Rounds(Bench bench) {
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

    List<String> strays() {
        return sweep.strays();
    }

    void observeSoon() {
        nextRound = Instant.EPOCH;
    }

    Instant next() {
        return listing ? Instant.MAX : Times.later(nextRound, bench.pace.pausedUntil());
    }

    void tick() {
        if (next().isAfter(bench.now())) {
            return;
        }
        Listing round = new Listing(bench.now(), new LinkedHashMap<>());
        for (Tracked machine : bench.machines.values()) {
            Attempt attempt = machine.machine.attempt();
            if (attempt != null && (attempt.stage() == Stage.RUNNING || attempt.stage() == Stage.LOST)) {
                round.attempts().put(machine, attempt);
            }
        }
        nextRound = round.at()
                .plus(Durations.longer(
                        bench.account().observeInterval(),
                        GAP_PER_MACHINE.multipliedBy(round.attempts().size())));
        listing = true;
        if (installation == null) {
            checkLogin(round);
        } else {
            list(round, installation);
        }
    }

    private void checkLogin(Listing round) {
        bench.call(
                Operation.AUTHENTICATE,
                Cloud::identity,
                identity -> listed(round, new Listing.Found(identity, List.of(), Map.of())),
                failure -> {
                    // Only a refusal can lock a user out. A login that got no answer is soon tried again.
                    nextRound = failure.error().refusesLogin()
                            ? Times.later(nextRound, bench.now().plus(UNUSED_LOGIN_GAP))
                            : Times.earlier(
                                    nextRound,
                                    bench.now()
                                            .plus(
                                                    lastRoundFailed
                                                            ? bench.account().observeInterval()
                                                            : SECOND_LOGIN_GAP));
                    failed(round, failure.error());
                });
    }

    private void list(Listing round, String ours) {
        List<String> images = round.attempts().values().stream()
                .flatMap(attempt -> Stream.ofNullable(attempt.launch().imageId()))
                .distinct()
                .toList();
        bench.call(
                Operation.OBSERVE,
                cloud -> new Listing.Found(cloud.identity(), cloud.list(ours, Set.of()), checkImages(cloud, images)),
                found -> listed(round, found),
                failure -> failed(round, failure.error()));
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

    private void listed(Listing round, Listing.Found found) {
        listing = false;
        lastRoundFailed = false;
        round.deliver(bench, found);
        sweep.run(found.sightings());
    }

    private void failed(Listing round, CloudError error) {
        listing = false;
        if (!lastRoundFailed) {
            // One missed round is not worth a warning on every provisioned machine.
            round.attempts().clear();
            lastRoundFailed = true;
        }
        round.fail(bench, error);
    }
}
