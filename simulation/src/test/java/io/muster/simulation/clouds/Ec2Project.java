package io.muster.simulation.clouds;

import io.muster.core.diagnosis.CloudError;
import io.muster.core.event.Instance;
import io.muster.provisioning.cloud.Job;
import io.muster.simulation.world.World;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;

/** A client token deduplicates within one zone, for good. An accepted launch can die unseen, and the dead stay listed. */
final class Ec2Project extends Project {

    Ec2Project(World world, String name) {
        super(world, name);
        habits.givesFigures = false;
    }

    @Override
    boolean deduplicates() {
        return true;
    }

    @Override
    String quotaName() {
        return "vcpus";
    }

    @Override
    CloudError overQuota() {
        return error(400, "VcpuLimitExceeded", "The launch needs more than your current vCPU limit of 8.");
    }

    @Override
    CloudError noCapacity() {
        return error(500, "InsufficientInstanceCapacity", "The zone does not have sufficient capacity.");
    }

    @Override
    Instance create(Job job) {
        Optional<Resource> same = of(job.token())
                .filter(each ->
                        Objects.equals(each.zone, job.launch().placement().zone()))
                .findFirst();
        if (same.isPresent() && !same.get().existsAt(world.now())) {
            throw refusal(
                    error(400, "IdempotentInstanceTerminated", "The client token belongs to a terminated instance."));
        }
        if (same.isPresent()) {
            return Instance.of(same.get().id);
        }
        if (isOverQuota(job)) {
            throw refusal(overQuota());
        }
        if (isInFullZone(job)) {
            throw refusal(noCapacity());
        }
        Resource instance = add(Resource.Kind.INSTANCE, world.newId("i"), job, anyInvisibility());
        if (buildFails()) {
            instance.fault = error(null, "Server.InternalError", "Internal error on launch");

            instance.deletedAt = instance.readyAt;
            instance.goneAt = instance.readyAt.plus(deleteTime());
        }
        return Instance.of(instance.id);
    }

    @Override
    boolean shows(Resource resource, Instant asOf) {
        return !asOf.isBefore(resource.visibleAt);
    }
}
