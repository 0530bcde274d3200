package io.muster.provisioning.calls;

import io.muster.core.diagnosis.Operation;
import io.muster.core.event.Instance;
import io.muster.core.event.Launch;
import io.muster.core.lifecycle.Warrant;
import io.muster.core.spec.MachineSpec;
import io.muster.core.spec.Placement;
import io.muster.provisioning.cloud.Adjustments;
import io.muster.provisioning.cloud.Adoption;
import io.muster.provisioning.cloud.Cloud;
import io.muster.provisioning.cloud.CloudException;
import io.muster.provisioning.cloud.Job;
import io.muster.provisioning.cloud.KeptVolumes;
import io.muster.provisioning.cloud.Leftovers;
import io.muster.provisioning.cloud.NamedNodes;
import io.muster.provisioning.cloud.PowerControl;
import io.muster.provisioning.cloud.Sighting;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A cloud that is sent no create or delete, and no change to an instance in service. It can still be observed, running instances can still be finished, and marks can be put on and taken off. */
record PausedCloud(String account, Cloud cloud) implements Cloud, NamedNodes {

    @Override
    public Launch resolve(MachineSpec spec, Placement placement) {
        throw paused(Operation.CREATE);
    }

    @Override
    public Instance create(Job job) {
        throw paused(Operation.CREATE);
    }

    @Override
    public Optional<Instance> finish(Job job, Sighting sighting) {
        if (sighting.condition() == Sighting.Condition.INCOMPLETE) {
            throw paused(Operation.CREATE);
        }
        return cloud.finish(job, sighting);
    }

    @Override
    public Optional<NamedNodes> namedNodes() {
        return Optional.of(this);
    }

    @Override
    public Launch reserve(String machine, MachineSpec spec, Placement placement) {
        return resolve(spec, placement);
    }

    @Override
    public Prospect prospect(MachineSpec spec, Placement placement) {
        return new Prospect(resolve(spec, placement), List.of());
    }

    @Override
    public void checkReacquire(Job job, MachineSpec wanted) {
        throw paused(Operation.DESTROY);
    }

    @Override
    public Optional<Leftovers> leftovers() {
        return cloud.leftovers();
    }

    @Override
    public Optional<PowerControl> power() {
        throw paused(Operation.CONFIGURE);
    }

    @Override
    public Optional<Adjustments> adjustments() {
        throw paused(Operation.CONFIGURE);
    }

    @Override
    public Optional<KeptVolumes> keptVolumes() {
        throw paused(Operation.CONFIGURE);
    }

    @Override
    public Optional<Adoption> adoption() {
        return cloud.adoption();
    }

    @Override
    public List<Runnable> nameChecks(MachineSpec spec, Placement placement) {
        return cloud.nameChecks(spec, placement);
    }

    @Override
    public void forgetLookups() {
        cloud.forgetLookups();
    }

    @Override
    public boolean remove(Job job, Warrant warrant) {
        throw paused(Operation.DESTROY);
    }

    @Override
    public void discard(Sighting sighting, Warrant warrant) {
        throw paused(Operation.DESTROY);
    }

    @Override
    public boolean deduplicates() {
        return cloud.deduplicates();
    }

    @Override
    public String identity() {
        return cloud.identity();
    }

    @Override
    public void distrustSession(Instant failedAt) {
        cloud.distrustSession(failedAt);
    }

    @Override
    public List<Sighting> list(String installation, Set<String> tokens) {
        return cloud.list(installation, tokens);
    }

    @Override
    public Optional<Sighting> find(Job job) {
        return cloud.find(job);
    }

    @Override
    public void relabel(Job job, Map<String, String> before, Map<String, String> after) {
        cloud.relabel(job, before, after);
    }

    @Override
    public boolean hasImage(String imageId) {
        return cloud.hasImage(imageId);
    }

    @Override
    public Map<String, Long> headroom(Set<String> resources) {
        return cloud.headroom(resources);
    }

    @Override
    public void close() {}

    private CloudException paused(Operation operation) {
        return CloudException.paused(account, operation);
    }
}
