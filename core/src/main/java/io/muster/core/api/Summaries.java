package io.muster.core.api;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.muster.core.diagnosis.CloudError;
import io.muster.core.diagnosis.Diagnosis;
import io.muster.core.diagnosis.Finding;
import io.muster.core.event.Cause;
import io.muster.core.event.Decision;
import io.muster.core.event.DeleteReason;
import io.muster.core.event.Event;
import io.muster.core.event.Failure;
import io.muster.core.event.Membership;
import io.muster.core.event.Outcome;
import io.muster.core.event.PoolRule;
import io.muster.core.event.Report;
import io.muster.core.event.Wish;
import io.muster.core.lifecycle.Attempt;
import io.muster.core.lifecycle.Machine;
import io.muster.core.lifecycle.Stage;
import io.muster.core.text.Durations;
import io.muster.core.text.Texts;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/** Says what an event means, in one sentence. */
record Summaries(Instant at, Machine after)
        implements Wish.Visitor<String>, Report.Visitor<String>, Decision.Visitor<String> {
    static String of(Event event, Machine after) {
        Summaries summaries = new Summaries(event.at(), after);
        return event.fact()
                .match(
                        wish -> wish.accept(summaries) + byPool(wish.cause()),
                        report -> report.accept(summaries),
                        decision -> "Diagnosed as "
                                + decision.diagnosis().category().id() + "; " + decision.accept(summaries)
                                + evidence(decision.diagnosis()),
                        ofPool -> {
                            throw new IllegalArgumentException("A pool's event is in no machine's history");
                        });
    }

    @Override
    public String visit(Wish.ProvisionRequested request) {
        Membership member = request.member();
        if (member != null && member.isClaimed() && request.revision() > 1) {
            return "Claimed from pool " + member.pool() + ", as revision " + request.revision();
        }
        if (request.cause().isRule(PoolRule.OVERFLOW)
                || (request.cause().isRule(PoolRule.HEAL) && request.revision() > 1)) {
            return "Requested anew in account " + request.spec().account();
        }
        return request.revision() == 1
                ? (request.replaces() == null ? "Requested" : "Replacement requested") + " in account "
                        + request.spec().account()
                : "Applied again, as revision " + request.revision();
    }

    @Override
    public String visit(Wish.RetryRequested retry) {
        return retry.adopt() == null
                ? "Retry requested"
                : "Retry requested, by adopting " + Texts.quoted(retry.adopt());
    }

    @Override
    public String visit(Wish.DestroyRequested destroy) {
        return destroy.cause().isExpiry() ? "Destroy requested, since its ttl has ended" : "Destroy requested";
    }

    @Override
    public String visit(Wish.PowerRequested power) {
        return switch (power.action()) {
            case STOP -> "Stop requested";
            case START -> "Start requested";
            case REBOOT -> "Reboot requested";
        };
    }

    @Override
    public String visit(Wish.ExtendRequested extend) {
        return "Extended until " + extend.expiresAt().truncatedTo(ChronoUnit.SECONDS);
    }

    @Override
    public String visit(Wish.ReadySignalled signal) {
        return signal.ready() ? "Marked as ready" : "Marked as not ready";
    }

    @Override
    public String visit(Wish.ForgetRequested forget) {
        return forget.force() ? "Forget requested, even if the cloud cannot confirm it" : "Forget requested";
    }

    @Override
    public String visit(Wish.VolumeDestroyRequested destroy) {
        return "Destroy of volume " + destroy.volume() + " requested";
    }

    @Override
    public String visit(Report.AttemptStarted started) {
        return "Attempt " + after.attempts() + " started: " + started.launch().placement();
    }

    @Override
    public String visit(Report.InstanceCreated created) {
        return (created.seen() ? "Found instance " : "The cloud accepted instance ")
                + created.instance().id();
    }

    @Override
    public String visit(Report.ProvisionSucceeded succeeded) {
        String address = succeeded.instance().privateAddress();
        return address == null ? "Running" : "Running at " + address;
    }

    @Override
    public String visit(Report.ProvisionFailed failed) {
        return failure(failed.failure());
    }

    @Override
    public String visit(Report.ProvisionHeld held) {
        return "Joined hold " + held.hold().id() + " without asking the cloud";
    }

    @Override
    public String visit(Report.ProvisionResumed resumed) {
        return after.isIn(Stage.POWERING::equals)
                ? "The cloud has now taken the call"
                : "Its hold is over, and it waits for its turn";
    }

    @Override
    public String visit(Report.AttemptClosed closed) {
        return "Attempt " + after.attempts() + " closed: " + closure(closed.reason());
    }

    @Override
    public String visit(Report.DriftObserved drift) {
        Attempt open = after.attempt();
        boolean lost = open == null
                || !open.token().equals(drift.token())
                || open.stage().isLost();
        return (lost
                        ? "Looked for what instance " + drift.instance().id() + " left"
                        : "Observed as " + requireNonNullElse(drift.instance().state(), "existing"))
                + drift.warnings().stream()
                        .map(warning -> "; " + warning.kind() + ": " + warning.message())
                        .collect(joining());
    }

    @Override
    public String visit(Report.InstanceFound found) {
        return "Instance " + found.instance().id() + " shows again, and is kept";
    }

    @Override
    public String visit(Report.ReacquireStarted started) {
        return "Checked the new spec, which needs the instance to be handed back and taken again";
    }

    @Override
    public String visit(Report.DeleteStarted started) {
        return deletion(started);
    }

    @Override
    public String visit(Report.MachineDestroyed destroyed) {
        return "Destroyed, with nothing left in the cloud" + (after.volumes().isEmpty() ? "" : " but its kept volumes");
    }

    @Override
    public String visit(Report.MachineForgotten forgotten) {
        return "Forgotten, and its name is free";
    }

    @Override
    public String visit(Report.SizesChosen chosen) {
        return "These sizes fit: " + String.join(", ", chosen.sizes());
    }

    @Override
    public String visit(Report.AdoptionStarted started) {
        return "Adopting instance " + started.instance().id();
    }

    @Override
    public String visit(Report.RebootStarted started) {
        return "Sending the reboot";
    }

    @Override
    public String visit(Report.PowerChanged changed) {
        return switch (changed.action()) {
            case STOP -> "Stopped";
            case START -> "Started";
            case REBOOT -> "Rebooted";
        };
    }

    @Override
    public String visit(Report.InstanceAdjusted adjusted) {
        return "Its security groups and volumes have been changed in place";
    }

    @Override
    public String visit(Report.ReadinessObserved observed) {
        return observed.problem() == null ? "Its ready check passes" : "Not ready: " + observed.problem();
    }

    @Override
    public String visit(Report.VolumeStarted started) {
        return "Making kept volume " + started.volume().name() + " of "
                + started.volume().sizeGb() + " GB";
    }

    @Override
    public String visit(Report.VolumeObserved observed) {
        return "Kept volume " + observed.id() + " has " + observed.sizeGb() + " GB"
                + (observed.attachedTo() == null ? "" : ", and is attached");
    }

    @Override
    public String visit(Report.VolumeFailed failed) {
        return "A kept volume: " + failure(failed.failure());
    }

    @Override
    public String visit(Report.VolumeGone gone) {
        return gone.reason() == Report.Closure.DELETED
                ? "The kept volume is deleted"
                : "The kept volume was not made: " + closure(gone.reason());
    }

    @Override
    public String visit(Decision.RetryScheduled retry) {
        Duration delay = Duration.between(at, retry.at()).plusMillis(500).truncatedTo(ChronoUnit.SECONDS);
        return "trying " + requireNonNullElse(retry.placement(), "again")
                + (delay.isZero() || delay.isNegative() ? " now" : " after " + Durations.format(delay));
    }

    @Override
    public String visit(Decision.ProvisionSuspended suspended) {
        return "suspended in hold " + suspended.hold().id() + ", probed every "
                + Durations.format(suspended.probeInterval());
    }

    @Override
    public String visit(Decision.ProvisionAbandoned abandoned) {
        return givenUp("failed");
    }

    @Override
    public String visit(Decision.ProvisionSkipped skipped) {
        return givenUp("skipped");
    }

    private static String byPool(Cause cause) {
        Cause.ByPool pool = cause.pool();
        return pool == null
                ? ""
                : ", by pool " + pool.name() + " at its revision " + pool.revision() + ", since "
                        + pool.rule().because();
    }

    private static String evidence(Diagnosis diagnosis) {
        return diagnosis.evidence() == null ? "" : ". " + diagnosis.evidence();
    }

    private String givenUp(String phase) {
        return after.isIn(Stage::isInService) ? "the change is given up, and the instance kept" : phase;
    }

    private static String deletion(Report.DeleteStarted started) {
        String kind = started.reason() == DeleteReason.DESTROY_VOLUME ? "kept volume " : "instance ";
        String instance = started.instanceId() == null ? "whatever the attempt made" : kind + started.instanceId();
        boolean rebuilds =
                started.reason() == DeleteReason.REBUILD || started.reason() == DeleteReason.REBUILD_PROTECTED;
        String what = started.swept()
                ? instance + ", which the sweep found"
                : rebuilds ? "whatever " + instance + " left" : instance;
        return "Deleting " + what + ", because "
                + switch (started.reason()) {
                    case DESTROY -> "a destroy or a replace was requested";
                    case REBUILD -> "it was lost, and a retry or a changed spec asked for another";
                    case REBUILD_PROTECTED ->
                        "it was lost, and a retry or a changed spec asked for another; its disks are protected, and stay";
                    case REACQUIRE -> "the changed spec needs it to be handed back";
                    case NEVER_PROVISIONED -> "its attempt ended before it was provisioned";
                    case DESTROY_VOLUME -> "`volumes destroy` was requested";
                    case TWIN -> "it is a twin of the machine's instance";
                };
    }

    private static String failure(Failure failure) {
        if (Finding.PAUSED.code().equals(failure.error().code())) {
            return "Withheld: " + failure.error().message();
        }
        String what = switch (failure.during()) {
            case PREPARE -> "Could not prepare";
            case CREATE ->
                failure.outcome() == Outcome.UNKNOWN ? "The create's outcome is unknown" : "The cloud refused";
            case BUILD -> "The build failed";
            case ASSEMBLE -> "The build stopped";
            case FINISH -> "Could not finish";
            case RUN -> "The instance is lost";
            case WAIT -> "Out of time";
            case STOP -> "Could not stop";
            case START -> "Could not start";
            case REBOOT -> "Could not reboot";
            case RELEASE -> "Could not take the marks off";
            case OBSERVE -> "Could not observe";
            case DELETE -> "Could not delete";
        };
        CloudError error = failure.error();
        return what + (error.status() == null ? "" : " (" + error.status() + ")") + ": " + error.message();
    }

    private static String closure(Report.Closure reason) {
        return switch (reason) {
            case NEVER_SENT -> "its create was never sent";
            case REFUSED -> "nothing was made";
            case NO_TRACE -> "the cloud has no trace of it";
            case DELETED -> "all that it made is gone";
            case RELEASED -> "its instance is handed back";
            case LOST -> "its instance is still lost";
        };
    }
}
