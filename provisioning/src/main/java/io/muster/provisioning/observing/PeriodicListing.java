package io.muster.provisioning.observing;

import io.muster.core.diagnosis.CloudError;
import io.muster.core.diagnosis.Operation;
import io.muster.core.lifecycle.Attempt;
import io.muster.core.lifecycle.Stage;
import io.muster.core.text.Durations;
import io.muster.provisioning.calls.CloudCalls;
import io.muster.provisioning.calls.Connection;
import io.muster.provisioning.cloud.Cloud;
import io.muster.provisioning.cloud.CloudException;
import io.muster.provisioning.machines.Machines;
import io.muster.provisioning.machines.Times;
import io.muster.provisioning.machines.TrackedMachine;
import io.muster.provisioning.pacing.Pace;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Now and then lists all that the installation has in an account: to observe provisioned machines, to sweep, and to check the login. */
public final class PeriodicListing {
    /** A large account is observed less often, at 200 machines a second, so that its cloud is not kept listing without a break. */
    private static final Duration GAP_PER_MACHINE = Duration.ofMillis(5);

    /** Repeated bad logins can lock a user out, and no machine is observed through this account yet. */
    private static final Duration UNUSED_LOGIN_GAP = Duration.ofMinutes(10);

    private static final Duration SECOND_LOGIN_GAP = Duration.ofSeconds(5);

    private final InstantSource clock;
    private final Machines machines;
    private final Connection connection;
    private final Pace pace;
    private final CloudCalls calls;
    private final Sweep sweep;
    private @Nullable String installation;
    private boolean listing;
    private Instant nextRound = Instant.EPOCH;
    private boolean lastRoundFailed;

    public PeriodicListing(
            InstantSource clock, Machines machines, Connection connection, Pace pace, CloudCalls calls, Sweep sweep) {
        this.clock = clock;
        this.machines = machines;
        this.connection = connection;
        this.pace = pace;
        this.calls = calls;
        this.sweep = sweep;
    }

    /** Until then there is nothing of ours in the account to look for, and a round only checks the login. */
    public void learn(String installationId) {
        if (installation == null) {
            observeSoon();
        }
        installation = installationId;
    }

    public List<String> strays() {
        return sweep.strays();
    }

    public void observeSoon() {
        nextRound = Instant.EPOCH;
    }

    public Instant next() {
        return listing ? Instant.MAX : Times.later(nextRound, pace.pausedUntil());
    }

    public void tick() {
        if (next().isAfter(clock.instant())) {
            return;
        }
        Listing round = new Listing(clock.instant(), new LinkedHashMap<>());
        for (TrackedMachine machine : machines.all()) {
            Attempt attempt = machine.state().attempt();
            if (attempt != null && (attempt.stage() == Stage.RUNNING || attempt.stage() == Stage.LOST)) {
                round.attempts().put(machine, attempt);
            }
        }
        nextRound = round.at()
                .plus(Durations.longer(
                        connection.account().observeInterval(),
                        GAP_PER_MACHINE.multipliedBy(round.attempts().size())));
        listing = true;
        if (installation == null) {
            checkLogin(round);
        } else {
            list(round, installation);
        }
    }

    private void checkLogin(Listing round) {
        calls.call(
                Operation.AUTHENTICATE,
                Cloud::identity,
                identity -> listed(round, new Listing.Found(identity, List.of(), Map.of())),
                failure -> {
                    // Only a refusal can lock a user out. A login that got no answer is soon tried again.
                    nextRound = failure.error().refusesLogin()
                            ? Times.later(nextRound, clock.instant().plus(UNUSED_LOGIN_GAP))
                            : Times.earlier(
                                    nextRound,
                                    clock.instant()
                                            .plus(
                                                    lastRoundFailed
                                                            ? connection
                                                                    .account()
                                                                    .observeInterval()
                                                            : SECOND_LOGIN_GAP));
                    failed(round, failure.error());
                });
    }

    private void list(Listing round, String ours) {
        List<String> images = round.attempts().values().stream()
                .flatMap(attempt -> Stream.ofNullable(attempt.launch().imageId()))
                .distinct()
                .toList();
        calls.call(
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
        connection.checked(null);
        round.deliver(machines, found);
        sweep.run(found.sightings());
    }

    private void failed(Listing round, CloudError error) {
        listing = false;
        if (!lastRoundFailed) {
            // One missed round is not worth a warning on every provisioned machine.
            round.attempts().clear();
            lastRoundFailed = true;
        }
        connection.checked(error);
        round.fail(machines, error);
    }
}
