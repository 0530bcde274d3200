package io.muster.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import io.muster.simulation.invariants.AlwaysSaysWhy;
import io.muster.simulation.invariants.Invariant;
import io.muster.simulation.invariants.NeverInAnothersWay;
import io.muster.simulation.invariants.NeverLostToAPassingError;
import io.muster.simulation.invariants.NeverSomeoneElses;
import io.muster.simulation.invariants.NeverStoppedWhileLoginWorks;
import io.muster.simulation.invariants.NeverStuck;
import io.muster.simulation.invariants.NeverTwice;
import io.muster.simulation.invariants.NeverUnasked;
import io.muster.simulation.invariants.NothingAcceptedIsLost;
import io.muster.simulation.invariants.OneHolderAtATime;
import io.muster.simulation.invariants.StatusFollowsLog;
import io.muster.simulation.invariants.WrittenOnce;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.LongFunction;
import java.util.stream.LongStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Shows that the simulation can fail: each bug is planted in the production source, and the seeds that CI runs must find it. */
class PlantedBugsTest {

    private static final String LIFECYCLE = "core/src/main/java/io/muster/core/lifecycle/";
    private static final String STEPS = "provisioning/src/main/java/io/muster/provisioning/";
    private static final String ENGINE = "engine/src/main/java/io/muster/engine/";

    record Bug(String what, String file, String sound, String faulty, Class<? extends Invariant> caughtBy) {
        @Override
        public String toString() {
            return what;
        }
    }

    /** Runs inside the mutant, and says how the seed ends. */
    public static final class Search implements LongFunction<String> {
        @Override
        public String apply(long seed) {
            try {
                Simulation.run(seed, null);
                return "";
            } catch (AssertionError failure) {
                return String.valueOf(failure.getMessage());
            }
        }
    }

    static List<Bug> bugs() {
        return List.of(
                new Bug(
                        "moving on while the outcome is unknown",
                        LIFECYCLE + "DecisionFold.java",
                        "machine.setback = setback.answered(verdict);",
                        "machine.setback = setback.answered(verdict); if (machine.isIn(Stage.UNKNOWN)) machine.attempt = null;",
                        NeverTwice.class),
                new Bug(
                        "dropping the sequence check",
                        LIFECYCLE + "Journal.java",
                        " || event.sequence() != lastSeen(event.writer()) + 1",
                        "",
                        NothingAcceptedIsLost.class),
                new Bug(
                        "believing \"not found\" before the settle time",
                        STEPS + "attempts/SettleStep.java",
                        "result.takenAt().isBefore(settledAt(machine))",
                        "false",
                        NeverTwice.class),
                new Bug(
                        "sending a create again after a crash",
                        STEPS + "attempts/CreateStep.java",
                        "!token.equals(unsent.get(machine))",
                        "false",
                        NeverTwice.class),
                new Bug(
                        "believing \"not found\" from another project",
                        STEPS + "calls/CloudCalls.java",
                        "madeIn.equals(identity)",
                        "true",
                        NeverTwice.class),
                new Bug(
                        "never sweeping",
                        STEPS + "observing/PeriodicListing.java",
                        "sweep.run(found.sightings());",
                        "",
                        NeverTwice.class),
                new Bug(
                        "sweeping up what has an unknown token",
                        STEPS + "observing/Sweep.java",
                        "known.getOrDefault(sighting.token(), Optional.empty())",
                        "known.getOrDefault(sighting.token(), Optional.of(new ClosedAttempt(\"a\", \"\", io.muster.core.event.DeleteReason.NEVER_PROVISIONED)))",
                        NeverSomeoneElses.class),
                new Bug(
                        "sweeping up a lost instance when it shows again",
                        LIFECYCLE + "Warrant.java",
                        "named == null || named.id().equals(instanceId) || attempt.stage().isLost()",
                        "named == null || (named.id().equals(instanceId) && !attempt.stage().isLost())",
                        NeverUnasked.class),
                new Bug(
                        "handing an instance back when a change in place fails",
                        LIFECYCLE + "DecisionFold.java",
                        "machine.enter(Stage.RUNNING);",
                        "machine.enter(Stage.CONDEMNED);",
                        NeverUnasked.class),
                new Bug(
                        "clearing away what a lost instance has left",
                        LIFECYCLE + "ReportFold.java",
                        "machine.enter(Stage.LOST);",
                        "machine.enter(Stage.CONDEMNED);",
                        NeverUnasked.class),
                new Bug(
                        "deleting a protected machine's disks at a retry",
                        LIFECYCLE + "Warrant.java",
                        "return reason != DeleteReason.REBUILD_PROTECTED;",
                        "return true;",
                        NeverUnasked.class),
                new Bug(
                        "leaving the sweep's deletes out of history",
                        STEPS + "observing/Sweep.java",
                        "if (fresh.isEmpty()) {",
                        "if (true) {",
                        NeverUnasked.class),
                new Bug(
                        "never taking back a lost instance",
                        STEPS + "worker/Steps.java",
                        "lost.advance(machine);",
                        "",
                        NeverTwice.class),
                new Bug(
                        "probing a hold only once",
                        STEPS + "holds/Waitlist.java",
                        "nextProbe = lastProbe.plus(interval);",
                        "nextProbe = Instant.MAX;",
                        NeverStuck.class),
                new Bug(
                        "letting one full zone hold up every zone",
                        STEPS + "holds/Holds.java",
                        "list.hold.equals(capacity)",
                        "true",
                        NeverInAnothersWay.class),
                new Bug(
                        "hiding why a delete fails",
                        LIFECYCLE + "Machine.java",
                        "snag != null && snag.verdict() != null && phase != Phase.FAILED",
                        "false",
                        AlwaysSaysWhy.class),
                new Bug(
                        "forgetting the successor of a replaced machine",
                        LIFECYCLE + "Draft.java",
                        "destroyed && successor != null",
                        "false",
                        NothingAcceptedIsLost.class),
                new Bug(
                        "removing from the outbox what the log has not acknowledged",
                        ENGINE + "outbox/OutboxRelay.java",
                        "sent.stream().map(rows::get)",
                        "rows.stream()",
                        NothingAcceptedIsLost.class),
                new Bug(
                        "writing reports again after a commit that only seemed to fail",
                        STEPS + "runtime/AccountJournals.java",
                        "alreadyWritten = inDoubt.count();",
                        "",
                        WrittenOnce.class),
                new Bug(
                        "reading from the group's offset after a restore",
                        ENGINE + "offsets/Positions.java",
                        "return next;",
                        "return Math.max(next, committedOffset);",
                        NeverStuck.class),
                new Bug(
                        "committing offsets before the outbox is published",
                        ENGINE + "offsets/OffsetCommitter.java",
                        " && relay.flush(PUBLISH_WAIT)",
                        "",
                        NothingAcceptedIsLost.class),
                new Bug(
                        "listing a machine as of its first change in a batch",
                        ENGINE + "status/StatusService.java",
                        "latest.put(",
                        "latest.putIfAbsent(",
                        StatusFollowsLog.class),
                new Bug(
                        "forgetting which machines have been built",
                        STEPS + "worker/AccountWorker.java",
                        "evidence.learnFrom(expected);",
                        "",
                        NeverLostToAPassingError.class),
                new Bug(
                        "stopping an account without a refused login",
                        "core/src/main/java/io/muster/core/policy/DecisionRules.java",
                        "Hold.refusedCalls(",
                        "Hold.credentials(",
                        NeverStoppedWhileLoginWorks.class),
                new Bug(
                        "calling a cloud on a lease that has run out",
                        ENGINE + "leases/Lease.java",
                        "!ended && endNanos - nanoTime.getAsLong() > time.toNanos()",
                        "true",
                        OneHolderAtATime.class),
                new Bug(
                        "writing without checking the lease's epoch",
                        ENGINE + "leases/Leases.java",
                        "!table().pin(replica, lease.key())",
                        "false",
                        OneHolderAtATime.class));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("bugs")
    void theSimulationFinds(Bug bug, @TempDir Path scratch) throws IOException, ReflectiveOperationException {
        try (Mutant mutant = Mutant.of(Path.of(bug.file()), bug.sound(), bug.faulty(), scratch)) {
            LongFunction<?> search = (LongFunction<?>)
                    mutant.loadClass(Search.class.getName()).getConstructor().newInstance();

            String invariant = bug.caughtBy().getSimpleName();

            OptionalLong seed = LongStream.range(0, SimulationTest.SEEDS)
                    .filter(each -> search.apply(each).toString().startsWith(invariant + ":"))
                    .findFirst();

            assertThat(seed).as("a seed that breaks " + invariant).isPresent();
            System.out.println(invariant + " catches " + bug + " at seed " + seed.getAsLong());
        }
    }
}
