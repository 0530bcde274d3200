package io.muster.clouds.azure;

import io.muster.clouds.common.calls.Call;
import io.muster.core.diagnosis.CloudError;
import io.muster.core.diagnosis.Finding;
import io.muster.core.diagnosis.Operation;
import io.muster.core.event.Instance;
import io.muster.provisioning.cloud.CloudException;
import io.muster.provisioning.cloud.Job;
import io.muster.provisioning.cloud.Sighting;
import io.muster.provisioning.cloud.Sighting.Condition;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Makes a machine one write at a time: its public address, its NIC, then its VM. A list or a read comes before each. */
record MachineBuilder(Arm arm, Writes writes) {
    /** Makes the first part, and returns the id that the VM will have. */
    Instance begin(Job job) {
        Marks marks = Marks.of(arm.account(), job);
        Part first = marks.inOrderOfMaking(job.spec().build()).get(0);
        if (marks.read(arm, Operation.CREATE, first).isEmpty()) {
            put(marks, job, first);
        }
        return Instance.of(marks.part(Part.Kind.VM).id());
    }

    Optional<Sighting> find(Job job) {
        AttemptResources found = read(job, Operation.OBSERVE);
        if (found.resources().isEmpty()) {
            return Optional.empty();
        }
        if (found.condition() != Condition.FAILED || job.launch().adopted()) {
            Optional<CloudError> fault =
                    found.condition() == Condition.RUNNING ? Optional.empty() : failureOfVm(job, found);
            return Optional.of(found.as(found.condition(), fault.orElse(null)));
        }
        Part failed = found.failed().orElseThrow();
        if (writes.isRunning(failed)) {
            return Optional.of(found.as(Condition.STARTING, null));
        }
        boolean beyondRepair = found.view().guestFailed() && !found.view().guestIsLate();
        return Optional.of(found.as(beyondRepair ? Condition.FAILED : Condition.INCOMPLETE, fault(job, found, failed)));
    }

    /** A failed part is repaired only if the sighting has its fault, which means that the classifier has seen it. */
    Optional<Instance> advance(Job job, Sighting sighting) {
        if (job.launch().adopted()) {
            return Optional.of(sighting.instance()).filter(any -> sighting.condition() == Condition.RUNNING);
        }
        Marks marks = Marks.of(arm.account(), job);
        if (sighting.condition() == Condition.RUNNING || writes.isQuiet(marks.part(Part.Kind.VM))) {
            return ifWhole(job, sighting);
        }
        // Whoever has made the NIC and sent nothing since knows that there is no VM, however the lists lag.
        if (sighting.isRemnant()
                && sighting.instance().privateAddress() != null
                && writes.knows(marks.part(Part.Kind.NIC))) {
            put(marks, job, marks.part(Part.Kind.VM));
            return Optional.empty();
        }
        AttemptResources found = read(job, Operation.CREATE);
        if (found.condition() == Condition.FAILED && sighting.fault() != null) {
            repair(job, found, found.failed().orElseThrow());
        } else if (found.condition() == Condition.INCOMPLETE
                && !found.resources().isEmpty()) {
            Part next = marks.inOrderOfMaking(job.spec().build()).stream()
                    .filter(part -> found.get(part.kind()).isEmpty())
                    .findFirst()
                    .orElseThrow();
            if (!writes.isRunning(next)) {
                writes.raiseFailure(next, new Bodies(marks, job).secrets());
                put(marks, job, next);
            }
        }
        return ifWhole(job, found.as(found.condition(), null));
    }

    private static Optional<Instance> ifWhole(Job job, Sighting sighting) {
        return Optional.of(sighting.instance())
                .filter(instance -> sighting.condition() == Condition.RUNNING
                        && AttemptResources.RUNNING.equals(instance.state())
                        && instance.privateAddress() != null
                        && (instance.publicAddress() != null
                                || !job.spec().build().wantsPublicIp()));
    }

    AttemptResources read(Job job, Operation operation) {
        Marks marks = Marks.of(arm.account(), job);
        Map<Part.Kind, Resource> resources = new EnumMap<>(Part.Kind.class);
        for (Part part : marks.inOrderOfMaking(job.spec().build())) {
            marks.read(arm, operation, part).ifPresent(resource -> resources.put(part.kind(), resource));
        }
        return AttemptResources.of(marks, resources, new PartReader(arm, operation));
    }

    /** Why the VM's last operation failed, if its instance view says that it did. */
    static Optional<CloudError> failureOfVm(Job job, AttemptResources found) {
        return found.view()
                .failure()
                .map(refusal -> Refusals.late(Operation.CREATE, refusal, new Bodies(found.marks(), job).secrets()));
    }

    /** A NIC or address has no instance view, so only its operation can say why it failed. */
    private CloudError fault(Job job, AttemptResources found, Part failed) {
        return failureOfVm(job, found)
                .or(() -> writes.failure(failed, new Bodies(found.marks(), job).secrets()))
                .orElseGet(() -> Finding.UNEXPECTED_STATE.error(
                        Operation.CREATE, failed.name() + " has failed, and Azure gives no reason."));
    }

    private void repair(Job job, AttemptResources found, Part failed) {
        // A reapply could mark a VM as succeeded whose guest was never set up. Only waiting can help that.
        if (found.view().guestFailed() || writes.isRunning(failed)) {
            return;
        }
        if (failed.kind() == Part.Kind.VM) {
            writes.send(failed, Call.of(Operation.CREATE, "POST", failed.action(arm, "reapply")));
        } else {
            put(found.marks(), job, failed);
        }
    }

    private void put(Marks marks, Job job, Part part) {
        Bodies bodies = new Bodies(marks, job);
        Call call = Call.of(Operation.CREATE, "PUT", part.url(arm)).withJson(bodies.of(part));
        // For every part, so that a secret which cannot be opened fails before there is anything to clear up.
        call = call.concealing(bodies.secrets());
        if (part.kind() == Part.Kind.VM) {
            writes.forget(marks.part(Part.Kind.NIC));
            // A PUT would otherwise update whatever has the name, and this one may land late.
            call = call.withHeader("If-None-Match", "*");
        }
        try {
            writes.send(part, call).json(Resource.class);
        } catch (CloudException e) {
            // An earlier PUT that got no answer has landed since the read. The next read checks whose it is.
            if (!Objects.equals(e.error().status(), 412)) {
                throw e;
            }
        }
    }
}
