package io.muster.provisioning.changes;

import static java.util.Objects.requireNonNull;

import io.muster.core.diagnosis.CloudError;
import io.muster.core.diagnosis.Operation;
import io.muster.core.event.Activity;
import io.muster.core.event.Instance;
import io.muster.core.event.Outcome;
import io.muster.core.event.Report;
import io.muster.core.lifecycle.Machine;
import io.muster.provisioning.attempts.Preparation;
import io.muster.provisioning.calls.CloudCalls;
import io.muster.provisioning.calls.Connection;
import io.muster.provisioning.calls.SharedCall;
import io.muster.provisioning.cloud.Adoption;
import io.muster.provisioning.machines.Machines;
import io.muster.provisioning.machines.Reports;
import io.muster.provisioning.machines.TrackedMachine;
import io.muster.provisioning.observing.Ownership;
import io.muster.provisioning.observing.Strays;
import io.muster.provisioning.observing.TokenIndex;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Takes over an instance that exists. Its token is in the log before it is on the instance, and nothing but marks is changed. */
public final class AdoptStep {

    private static final int MOST_INSPECTED_AT_ONCE = 200;

    private final Machines machines;
    private final Connection connection;
    private final SharedCall<String, Adoption> inspections;
    private final CloudCalls calls;
    private final Reports reports;
    private final Preparation preparation;
    private final Supplier<String> tokens;
    private final TokenIndex index;
    private final Strays strays;

    /** The ids of the instances whose adoption has been reported, until that is read back. */
    private final Map<TrackedMachine, String> claimed = new HashMap<>();

    private static final class Notes {
        boolean marked;
    }

    public AdoptStep(
            Machines machines,
            Connection connection,
            SharedCall<String, Adoption> inspections,
            CloudCalls calls,
            Reports reports,
            Preparation preparation,
            Supplier<String> tokens,
            TokenIndex index,
            Strays strays) {
        this.machines = machines;
        this.connection = connection;
        this.inspections = inspections;
        this.calls = calls;
        this.reports = reports;
        this.preparation = preparation;
        this.tokens = tokens;
        this.index = index;
        this.strays = strays;
    }

    public static SharedCall<String, Adoption> inspections(SharedCall.Parts parts) {
        return new SharedCall<>(
                parts,
                Operation.OBSERVE,
                MOST_INSPECTED_AT_ONCE,
                (cloud, ids) -> Ownership.adoption(cloud).afterReading(ids));
    }

    public void open(TrackedMachine machine, String id) {
        inspections.use(machine, id, Instant.EPOCH, shared -> inspect(machine, id, shared));
    }

    public void mark(TrackedMachine machine) {
        inspections.use(machine, machine.instanceId().orElseThrow(), Instant.EPOCH, shared -> mark(machine, shared));
    }

    private void inspect(TrackedMachine machine, String id, Optional<Adoption> shared) {
        Machine basis = machine.state();
        Consumer<CloudError> fail =
                error -> preparation.fail(machine, basis, basis.choices().firstPlacement(), error);
        calls.call(
                machine,
                Operation.CREATE,
                cloud -> {
                    cloud.identity();
                    if (basis.order().stray() != null) {
                        strays.requireNamesake(cloud, basis, id);
                    }
                    return ownership(basis).claimable(shared.orElseGet(() -> Ownership.adoption(cloud)), id, null);
                },
                found -> holder(found.instance().id())
                        .ifPresentOrElse(
                                other -> fail.accept(Adoption.refusal(id, "another machine has it")
                                        .error()),
                                () -> start(machine, basis, found)),
                failure -> fail.accept(failure.error()));
    }

    /** Somebody else may have marked the instance since it was looked at, or even since it was marked. So it is read before and after. */
    private void mark(TrackedMachine machine, Optional<Adoption> shared) {
        Ownership ownership = ownership(machine.state());
        Notes notes = machine.notes(Notes.class, Notes::new);
        boolean isMarked = notes.marked;
        notes.marked = false;
        calls.callAbout(
                machine,
                Operation.CONFIGURE,
                (cloud, job) -> {
                    Adoption adoption = shared.orElseGet(() -> Ownership.adoption(cloud));
                    Instance instance = ownership
                            .claimable(adoption, requireNonNull(job.instanceId()), job.token())
                            .instance();
                    if (isMarked) {
                        return Optional.of(instance);
                    }
                    adoption.mark(job);
                    return Optional.<Instance>empty();
                },
                checked -> checked.ifPresentOrElse(
                        instance -> reports.report(
                                machine,
                                new Report.ProvisionSucceeded(machine.attempt().token(), instance)),
                        () -> notes.marked = true),
                failure -> reports.fail(machine, Activity.FINISH, failure.error(), Outcome.EXISTS));
    }

    /** For a machine whose reports have all been read back, or that is no longer this worker's. */
    public void forget(TrackedMachine machine) {
        claimed.remove(machine);
    }

    private void start(TrackedMachine machine, Machine basis, Adoption.Found found) {
        claimed.put(machine, found.instance().id());
        reports.report(
                machine,
                basis,
                new Report.AdoptionStarted(
                        basis.order().revision(),
                        tokens.get(),
                        found.launch(),
                        connection.account().patience(),
                        found.instance(),
                        found.traits()));
    }

    /** A machine can have an instance that does not show its marks: not yet, or no longer. */
    private Optional<TrackedMachine> holder(String id) {
        return machines.all().stream()
                .filter(other -> id.equals(claimed.get(other))
                        || other.instanceId().filter(id::equals).isPresent())
                .findFirst();
    }

    private Ownership ownership(Machine machine) {
        return new Ownership(machine.order().installation(), index);
    }
}
