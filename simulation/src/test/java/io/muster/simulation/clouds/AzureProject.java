package io.muster.simulation.clouds;

import io.muster.core.diagnosis.CloudError;
import io.muster.core.event.Instance;
import io.muster.provisioning.cloud.Job;
import io.muster.provisioning.cloud.Sighting;
import io.muster.provisioning.cloud.Sighting.Condition;
import io.muster.simulation.world.World;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** The name is the key, for as long as the resource exists. A create makes only the NIC; a VM that fails can be repaired. */
final class AzureProject extends Project {

    AzureProject(World world, String name) {
        super(world, name);
    }

    @Override
    boolean deduplicates() {
        return true;
    }

    @Override
    boolean keepsDisks() {
        return true;
    }

    @Override
    CloudError overQuota() {
        return error(409, "OperationNotAllowed", "It results in exceeding approved Total Regional Cores quota.");
    }

    @Override
    CloudError noCapacity() {
        return error(null, "ZonalAllocationFailed", "Allocation failed for lack of capacity in this zone.");
    }

    @Override
    Instance create(Job job) {
        if (existing(job.token(), Resource.Kind.PART).isEmpty()) {
            add(Resource.Kind.PART, id(job), job, Duration.ZERO);
        }
        return Instance.of(id(job));
    }

    @Override
    Optional<Instance> finish(Job job, Sighting sighting) {
        if (sighting.condition() == Condition.RUNNING) {
            return Optional.of(sighting.instance());
        }
        Optional<Resource> vm = existing(job.token(), Resource.Kind.INSTANCE);
        if (vm.isPresent()) {
            if (vm.get().fault != null && sighting.fault() != null) {
                build(vm.get(), job);
            }
        } else if (existing(job.token(), Resource.Kind.PART)
                .filter(nic -> !nic.isDeletedAt(world.now()))
                .isPresent()) {
            if (isOverQuota(job)) {
                throw refusal(overQuota());
            }
            build(add(Resource.Kind.INSTANCE, id(job), job, Duration.ZERO), job);
        }
        return Optional.empty();
    }

    @Override
    boolean discard(Sighting sighting) {
        existing(sighting.token(), Resource.Kind.INSTANCE)
                .or(() -> existing(sighting.token(), Resource.Kind.PART))
                .ifPresent(this::delete);
        return true;
    }

    /** A NIC stands for its machine while there is no VM. */
    @Override
    boolean shows(Resource resource, Instant asOf) {
        return resource.kind != Resource.Kind.DISK
                && resource.isVisibleAt(asOf)
                && (resource.isInstance()
                        || of(resource.token).noneMatch(each -> each.isInstance() && each.isVisibleAt(asOf)));
    }

    @Override
    Sighting sight(Resource resource, Instant asOf) {
        Sighting plain = super.sight(resource, asOf);
        boolean incomplete = plain.condition() == Condition.FAILED
                || (plain.condition() == Condition.RUNNING && !resource.isInstance());
        return incomplete ? sighting(resource, Condition.INCOMPLETE, resource.fault) : plain;
    }

    @Override
    String stateOf(Resource resource, Condition condition) {
        return resource.isInstance() ? condition.name() : Sighting.NOT_MADE;
    }

    private void build(Resource vm, Job job) {
        vm.readyAt = world.now().plus(buildTime());
        if (isInFullZone(job)) {
            vm.fault = noCapacity();
        } else {
            vm.fault = buildFails() ? error(null, "RetryableError", "A retryable error occurred.") : null;
        }
    }

    private static String id(Job job) {
        return "vm-" + job.token();
    }
}
