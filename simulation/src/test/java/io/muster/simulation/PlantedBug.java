package io.muster.simulation;

import io.muster.simulation.invariants.AdoptsOnlyByTags;
import io.muster.simulation.invariants.AlwaysSaysWhy;
import io.muster.simulation.invariants.BrakeHolds;
import io.muster.simulation.invariants.ClaimedOnce;
import io.muster.simulation.invariants.ConvergesToCount;
import io.muster.simulation.invariants.ExpiresOnce;
import io.muster.simulation.invariants.ForgottenStays;
import io.muster.simulation.invariants.Invariant;
import io.muster.simulation.invariants.NeverAboveSurge;
import io.muster.simulation.invariants.NeverBelowAvailable;
import io.muster.simulation.invariants.NeverInAnothersWay;
import io.muster.simulation.invariants.NeverLostToAPassingError;
import io.muster.simulation.invariants.NeverSomeoneElses;
import io.muster.simulation.invariants.NeverStoppedWhileLoginWorks;
import io.muster.simulation.invariants.NeverStuck;
import io.muster.simulation.invariants.NeverTwice;
import io.muster.simulation.invariants.NeverUnasked;
import io.muster.simulation.invariants.NothingAcceptedIsLost;
import io.muster.simulation.invariants.OneHolderAtATime;
import io.muster.simulation.invariants.RebootedOnce;
import io.muster.simulation.invariants.StatusFollowsLog;
import io.muster.simulation.invariants.VolumesAreKept;
import io.muster.simulation.invariants.WrittenOnce;
import java.util.List;

/**
 * A passage of the production source, what it is changed to, and the invariant that must notice.
 *
 * @param seed one that has found it before, which is tried first to save time. Of the others, only those are tried that are like it in having a pool or none.
 */
record PlantedBug(
        String what, String file, String sound, String faulty, Class<? extends Invariant> caughtBy, long seed) {
    private static final String LIFECYCLE = "core/src/main/java/io/muster/core/lifecycle/";
    private static final String STEPS = "provisioning/src/main/java/io/muster/provisioning/";
    private static final String RECONCILE = "core/src/main/java/io/muster/core/reconcile/";
    private static final String ENGINE = "engine/src/main/java/io/muster/engine/";

    @Override
    public String toString() {
        return what;
    }

    static List<PlantedBug> all() {
        return List.of(
                new PlantedBug(
                        "moving on while the outcome is unknown",
                        LIFECYCLE + "DecisionFold.java",
                        "machine.setback = setback.answered(verdict);",
                        "machine.setback = setback.answered(verdict); if (machine.isIn(Stage.UNKNOWN)) machine.attempt = null;",
                        NeverTwice.class,
                        1),
                new PlantedBug(
                        "dropping the sequence check",
                        LIFECYCLE + "Journal.java",
                        " || event.sequence() != lastSeen(event.writer()) + 1",
                        "",
                        NothingAcceptedIsLost.class,
                        114),
                new PlantedBug(
                        "believing \"not found\" before the settle time",
                        STEPS + "attempts/SettleStep.java",
                        "result.takenAt().isBefore(settledAt(machine))",
                        "false",
                        NeverTwice.class,
                        34),
                new PlantedBug(
                        "sending a create again after a crash",
                        STEPS + "attempts/CreateStep.java",
                        "!token.equals(unsent.get(machine))",
                        "false",
                        NeverTwice.class,
                        5),
                new PlantedBug(
                        "believing \"not found\" from another project",
                        STEPS + "calls/CloudCalls.java",
                        "madeIn.equals(identity)",
                        "true",
                        NeverTwice.class,
                        99),
                new PlantedBug(
                        "never sweeping",
                        STEPS + "observing/PeriodicListing.java",
                        "sweep.run(found.sightings());",
                        "",
                        NeverTwice.class,
                        9),
                new PlantedBug(
                        "sweeping up what has an unknown token",
                        STEPS + "observing/Sweep.java",
                        "known.getOrDefault(sighting.token(), Optional.empty())",
                        "known.getOrDefault(sighting.token(), Optional.of(new ClosedAttempt(\"a\", \"\", io.muster.core.event.DeleteReason.NEVER_PROVISIONED)))",
                        NeverSomeoneElses.class,
                        2),
                new PlantedBug(
                        "sweeping up a lost instance when it shows again",
                        LIFECYCLE + "Warrant.java",
                        "named == null || named.id().equals(instanceId) || attempt.stage().isLost()",
                        "named == null || (named.id().equals(instanceId) && !attempt.stage().isLost())",
                        NeverUnasked.class,
                        6),
                new PlantedBug(
                        "handing an instance back when a change in place fails",
                        LIFECYCLE + "DecisionFold.java",
                        "ChangesInPlace.giveUp(machine);",
                        "machine.enter(Stage.CONDEMNED);",
                        NeverUnasked.class,
                        126),
                new PlantedBug(
                        "clearing away what a lost instance has left",
                        LIFECYCLE + "FailureFold.java",
                        "machine.enter(Stage.LOST);",
                        "machine.enter(Stage.CONDEMNED);",
                        NeverUnasked.class,
                        2),
                new PlantedBug(
                        "deleting a protected machine's disks at a retry",
                        LIFECYCLE + "Warrant.java",
                        "return reason != DeleteReason.REBUILD_PROTECTED;",
                        "return true;",
                        NeverUnasked.class,
                        66),
                new PlantedBug(
                        "leaving the sweep's deletes out of history",
                        STEPS + "observing/Sweep.java",
                        "if (fresh.isEmpty()) {",
                        "if (true) {",
                        NeverUnasked.class,
                        43),
                new PlantedBug(
                        "never taking back a lost instance",
                        STEPS + "worker/Steps.java",
                        "lost.advance(machine);",
                        "",
                        NeverTwice.class,
                        17),
                new PlantedBug(
                        "probing a hold only once",
                        STEPS + "holds/Waitlist.java",
                        "nextProbe = lastProbe.plus(interval);",
                        "nextProbe = Instant.MAX;",
                        NeverStuck.class,
                        8),
                new PlantedBug(
                        "letting one full zone hold up every zone",
                        STEPS + "holds/Holds.java",
                        "list.hold.equals(capacity)",
                        "true",
                        NeverInAnothersWay.class,
                        29),
                new PlantedBug(
                        "hiding why a delete fails",
                        LIFECYCLE + "Machine.java",
                        "snag != null && snag.verdict() != null && phase != Phase.FAILED",
                        "false",
                        AlwaysSaysWhy.class,
                        1),
                new PlantedBug(
                        "forgetting the successor of a replaced machine",
                        LIFECYCLE + "Draft.java",
                        "over && successor != null",
                        "false",
                        NothingAcceptedIsLost.class,
                        0),
                new PlantedBug(
                        "removing from the outbox what the log has not acknowledged",
                        ENGINE + "outbox/OutboxRelay.java",
                        "sent.stream().map(rows::get)",
                        "rows.stream()",
                        NothingAcceptedIsLost.class,
                        13),
                new PlantedBug(
                        "writing reports again after a commit that only seemed to fail",
                        STEPS + "runtime/AccountJournals.java",
                        "alreadyWritten = inDoubt.count();",
                        "",
                        WrittenOnce.class,
                        6),
                new PlantedBug(
                        "reading from the group's offset after a restore",
                        ENGINE + "offsets/Positions.java",
                        "return next;",
                        "return Math.max(next, committedOffset);",
                        NeverStuck.class,
                        1),
                new PlantedBug(
                        "committing offsets before the outbox is published",
                        ENGINE + "offsets/OffsetCommitter.java",
                        " && relay.flush(PUBLISH_WAIT)",
                        "",
                        NothingAcceptedIsLost.class,
                        4),
                new PlantedBug(
                        "listing a machine as of its first change in a batch",
                        ENGINE + "status/StatusService.java",
                        "latest.put(",
                        "latest.putIfAbsent(",
                        StatusFollowsLog.class,
                        9),
                new PlantedBug(
                        "forgetting which machines have been built",
                        STEPS + "worker/AccountWorker.java",
                        "evidence.learnFrom(expected);",
                        "",
                        NeverLostToAPassingError.class,
                        3995),
                new PlantedBug(
                        "stopping an account without a refused login",
                        "core/src/main/java/io/muster/core/policy/DecisionRules.java",
                        "Hold.refusedCalls(",
                        "Hold.credentials(",
                        NeverStoppedWhileLoginWorks.class,
                        2),
                new PlantedBug(
                        "calling a cloud on a lease that has run out",
                        ENGINE + "leases/Lease.java",
                        "!ended && endNanos - nanoTime.getAsLong() > time.toNanos()",
                        "true",
                        OneHolderAtATime.class,
                        5),
                new PlantedBug(
                        "writing without checking the lease's epoch",
                        ENGINE + "leases/Leases.java",
                        "!table().pin(replica, lease.key())",
                        "false",
                        OneHolderAtATime.class,
                        76),
                new PlantedBug(
                        "sending a volume's create again after a crash",
                        STEPS + "volumes/VolumeStep.java",
                        "settle(machine, volume, job, noted);",
                        "create(machine, volume, job);",
                        VolumesAreKept.class,
                        100),
                new PlantedBug(
                        "attaching a volume that another instance has",
                        STEPS + "volumes/AttachStep.java",
                        "String own = machine.instanceId().orElseThrow();",
                        "String own = machine.instanceId().orElseThrow(); if (!disk.holders().contains(own)) { write(machine, \"attach\", job, (all, attempt) -> all.attach(attempt, job)); return; }",
                        VolumesAreKept.class,
                        866),
                new PlantedBug(
                        "deleting kept volumes with their machine",
                        LIFECYCLE + "WishFold.java",
                        "private static void destroy(Draft machine) {",
                        "private static void destroy(Draft machine) { new VolumeFold(machine).condemn(\"data\");",
                        VolumesAreKept.class,
                        10),
                new PlantedBug(
                        "sweeping up an instance that was forgotten by force",
                        LIFECYCLE + "ClosedAttempt.java",
                        ".orElse(null)",
                        ".orElse(before.order().forget() == null ? null : DeleteReason.DESTROY)",
                        ForgottenStays.class,
                        0),
                new PlantedBug(
                        "forgetting an instance with its marks on",
                        STEPS + "changes/ReleaseStep.java",
                        "unmark(cloud, job, basis)",
                        "true",
                        ForgottenStays.class,
                        14),
                new PlantedBug(
                        "adopting another installation's instance",
                        STEPS + "observing/Ownership.java",
                        "if (why != null) {",
                        "if (false) {",
                        AdoptsOnlyByTags.class,
                        21),
                new PlantedBug(
                        "giving an instance other security groups as it is adopted",
                        STEPS + "changes/AdoptStep.java",
                        "adoption.mark(job);",
                        "adoption.mark(job); cloud.adjustments().ifPresent(changes -> changes.setSecurityGroups(job));",
                        AdoptsOnlyByTags.class,
                        0),
                new PlantedBug(
                        "deleting an instance whose adoption has not succeeded",
                        LIFECYCLE + "WishFold.java",
                        "machine.isIn(Stage.ADOPTING, Stage.RELEASING) ? Stage.RELEASING",
                        "machine.isIn(Stage.RELEASING) ? Stage.RELEASING",
                        NeverSomeoneElses.class,
                        53),
                new PlantedBug(
                        "missing a ttl that ended during downtime",
                        "core/src/main/java/io/muster/core/wishes/WishWriter.java",
                        "at -> !at.isAfter(now)",
                        "at -> !at.isAfter(now) && at.plusSeconds(15).isAfter(now)",
                        ExpiresOnce.class,
                        85),
                new PlantedBug(
                        "ignoring an extension",
                        LIFECYCLE + "Order.java",
                        "order.at, wish.expiresAt())",
                        "order.at, order.expiresAt)",
                        ExpiresOnce.class,
                        84),
                new PlantedBug(
                        "sending a reboot again that got no answer",
                        LIFECYCLE + "ChangesInPlace.java",
                        "failure.outcome() == Outcome.UNKNOWN",
                        "false",
                        RebootedOnce.class,
                        161),
                new PlantedBug(
                        "not counting members that are being deleted",
                        RECONCILE + "Roster.java",
                        "pool.ceiling() - staying - leaving",
                        "pool.ceiling() - staying",
                        NeverAboveSurge.class,
                        31),
                new PlantedBug(
                        "rolling on before the new member is available",
                        RECONCILE + "Roster.java",
                        "return available > pool.floor();",
                        "return staying > pool.floor();",
                        NeverBelowAvailable.class,
                        31),
                new PlantedBug(
                        "trying a bad spec for ever",
                        "core/src/main/java/io/muster/core/pool/Trial.java",
                        "failures + 1",
                        "failures",
                        BrakeHolds.class,
                        55),
                new PlantedBug(
                        "rolling past the brake",
                        "core/src/main/java/io/muster/core/pool/Pool.java",
                        "!paused && !isBraked()",
                        "!paused",
                        BrakeHolds.class,
                        7),
                new PlantedBug(
                        "leaving a claimed machine in its pool",
                        "core/src/main/java/io/muster/core/wishes/MemberWishes.java",
                        ".claimedBy(writer.cause().requestId())",
                        "",
                        ClaimedOnce.class,
                        3),
                new PlantedBug(
                        "giving a claim a member that is still booting",
                        LIFECYCLE + "Attempt.java",
                        "isOn() && (check == null || readiness().satisfies(check))",
                        "isOn()",
                        ClaimedOnce.class,
                        115),
                new PlantedBug(
                        "never looking again at a member that is down",
                        ENGINE + "pools/PoolTurn.java",
                        "if (next != null) {",
                        "if (false) {",
                        ConvergesToCount.class,
                        95),
                new PlantedBug(
                        "removing a protected member",
                        RECONCILE + "Roster.java",
                        "!isProtected(pool, member) && which.test(member)",
                        "which.test(member)",
                        NeverUnasked.class,
                        19),
                new PlantedBug(
                        "rebuilding a lost member for a change in place",
                        LIFECYCLE + "WishFold.java",
                        "rebuildsLost && ",
                        "",
                        NeverUnasked.class,
                        147));
    }
}
