package io.muster.provisioning.calls;

import static java.util.Objects.requireNonNullElse;

import io.muster.core.diagnosis.CloudError;
import io.muster.core.diagnosis.Finding;
import io.muster.core.diagnosis.Operation;
import io.muster.core.event.Outcome;
import io.muster.core.lifecycle.Attempt;
import io.muster.core.lifecycle.Machine;
import io.muster.core.spec.MachineSpec;
import io.muster.provisioning.cloud.Cloud;
import io.muster.provisioning.cloud.CloudException;
import io.muster.provisioning.cloud.Job;
import io.muster.provisioning.cloud.SpecSecrets;
import io.muster.provisioning.machines.Machines;
import io.muster.provisioning.machines.TrackedMachine;
import io.muster.provisioning.pacing.Pace;
import java.time.InstantSource;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs each call off the worker's thread, and then one of its two handlers on it. */
public final class CloudCalls {
    private static final System.Logger LOG = System.getLogger(CloudCalls.class.getName());

    private final Connection connection;
    private final Machines machines;
    private final Pace pace;
    private final InstantSource clock;
    private final Consumer<Supplier<Runnable>> executor;
    private final SpecSecrets secrets;
    private int inFlight;

    /** {@code executor} runs a call on another thread, and what that returns on the worker's. */
    public CloudCalls(
            Connection connection,
            Machines machines,
            Pace pace,
            InstantSource clock,
            Consumer<Supplier<Runnable>> executor,
            SpecSecrets secrets) {
        this.connection = connection;
        this.machines = machines;
        this.pace = pace;
        this.clock = clock;
        this.executor = executor;
        this.secrets = secrets;
    }

    public <T> void call(
            Operation operation, Function<Cloud, T> call, Consumer<T> succeeded, Consumer<CloudException> failed) {
        Cloud cloud = connection.cloud();
        inFlight++;
        executor.accept(() -> {
            try {
                T value = call.apply(cloud);
                return () -> {
                    inFlight--;
                    pace.succeeded();
                    succeeded.accept(value);
                };
            } catch (RuntimeException e) {
                CloudException failure = e instanceof CloudException known ? known : unexpected(operation, e);
                return () -> {
                    inFlight--;
                    failed.accept(failure);
                };
            }
        });
    }

    /** A call for one machine, which is busy meanwhile. It may have changed by the time that a handler runs. */
    public <T> void call(
            TrackedMachine machine,
            Operation operation,
            Function<Cloud, T> call,
            Consumer<T> succeeded,
            Consumer<CloudException> failed) {
        machine.setBusy(true);
        call(
                operation,
                call,
                value -> after(machine, () -> succeeded.accept(value)),
                failure -> after(machine, () -> failed.accept(failure)));
    }

    /** A call about the machine's open attempt, made only under the identity that the attempt was opened with. */
    public <T> void callAbout(
            TrackedMachine machine,
            Operation operation,
            BiFunction<Cloud, Job, T> call,
            Consumer<T> succeeded,
            Consumer<CloudException> failed) {
        Job job = job(machine.state(), machine.attempt(), operation);
        machine.callBegins(clock.instant());
        call(
                machine,
                operation,
                cloud -> {
                    requireIdentity(job.launch().identity(), cloud, operation);
                    return call.apply(cloud, job);
                },
                succeeded,
                failed);
    }

    public static void requireIdentity(String madeIn, Cloud cloud, Operation operation) {
        CloudError changed = identityError(madeIn, cloud.identity(), operation);
        if (changed != null) {
            throw new CloudException(changed, Outcome.NONE);
        }
    }

    public static @Nullable CloudError identityError(String madeIn, String identity, Operation operation) {
        return madeIn.equals(identity)
                ? null
                : Finding.IDENTITY_CHANGED.error(
                        operation,
                        "The attempt was made in " + madeIn + ", and the account now leads to " + identity + ".");
    }

    public Job job(Machine machine, Attempt attempt, Operation operation) {
        MachineSpec spec =
                requireNonNullElse(attempt.formerSpec(), machine.order().spec());
        return new Job(
                machine.order().installation(),
                attempt.token(),
                machine.name(),
                spec,
                attempt.launch(),
                attempt.instance() == null ? null : attempt.instance().id(),
                secret -> secrets.open(secret, machine, spec, operation));
    }

    public boolean areInFlight() {
        return inFlight > 0;
    }

    private void after(TrackedMachine machine, Runnable handler) {
        machine.setBusy(false);
        pace.creates().leave(machine);
        int before = inFlight;
        machines.guard(machine, handler);
        // A step that reads and then writes keeps its slot. Sent to the back of a long queue, it would only ever get to
        // read again.
        if (inFlight == before) {
            pace.upkeep().leave(machine);
        }
        machines.wake(machine);
    }

    private static CloudException unexpected(Operation operation, RuntimeException bug) {
        LOG.log(System.Logger.Level.ERROR, "A cloud call failed in an unexpected way", bug);
        // The exception's message could quote a request, and this goes into status.
        return new CloudException(
                Finding.BUG.error(
                        operation,
                        "The provisioner failed with " + bug.getClass().getSimpleName() + "."),
                Outcome.UNKNOWN);
    }
}
