package io.muster.simulation.clouds;

import io.muster.core.diagnosis.CloudError;
import io.muster.core.diagnosis.Finding;
import io.muster.core.diagnosis.Operation;
import io.muster.core.event.Instance;
import io.muster.core.event.Outcome;
import io.muster.provisioning.cloud.CloudException;
import io.muster.provisioning.cloud.Job;
import io.muster.simulation.world.World;

/** Every create makes a server. One that fails stays, and holds quota. A port may be made before it. */
final class NovaProject extends Project {

    NovaProject(World world, String name) {
        super(world, name);
        habits.checksQuotaLate = world.chance(0.5);
        habits.needsPorts = world.chance(0.5);
    }

    @Override
    boolean deduplicates() {
        return false;
    }

    @Override
    boolean keepsDisks() {
        return true;
    }

    @Override
    Instance create(Job job) {
        CloudError overQuota = isOverQuota(job) ? overQuota() : null;
        if (overQuota != null && !habits.checksQuotaLate) {
            throw refusal(overQuota);
        }
        // A port that comes too late is a stated limit: a sweep lists servers alone.
        if (habits.needsPorts && !excused.contains(job.token())) {
            addPort(job);
            if (hasBadLuck()) {
                throw new CloudException(Finding.TIMEOUT.error(Operation.CREATE, "No answer"), Outcome.UNKNOWN);
            }
        }
        Resource server = add(Resource.Kind.INSTANCE, world.newId("server"), job, anyInvisibility());
        if (overQuota != null) {
            server.fault = overQuota;
        } else if (isInFullZone(job)) {
            server.fault = noCapacity();
        } else if (buildFails()) {
            server.fault =
                    error(500, null, "Build of instance aborted: Failed to allocate the network(s), not rescheduling.");
        }
        return Instance.of(server.id);
    }
}
