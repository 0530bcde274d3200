package io.muster.clouds.maas;

import io.muster.core.diagnosis.Operation;
import io.muster.core.event.Instance;
import io.muster.core.event.Launch;
import io.muster.core.lifecycle.Warrant;
import io.muster.core.spec.MachineSpec;
import io.muster.core.spec.Placement;
import io.muster.provisioning.cloud.Adoption;
import io.muster.provisioning.cloud.BulkRemoval;
import io.muster.provisioning.cloud.Cloud;
import io.muster.provisioning.cloud.Job;
import io.muster.provisioning.cloud.NamedNodes;
import io.muster.provisioning.cloud.PowerControl;
import io.muster.provisioning.cloud.SerialConsole;
import io.muster.provisioning.cloud.Sighting;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** One MAAS account. An instance is a node that is allocated under an attempt's token, or has been adopted by one. */
final class MaasCloud implements Cloud, NamedNodes {
    private final Api api;
    private final Catalog catalog;
    private final Reservations reservations;
    private final Resolver resolver;
    private final Sightings sightings;
    private final Releasing releasing;

    MaasCloud(Api api, InstantSource clock) {
        this.api = api;
        catalog = new Catalog(api, clock);
        reservations = new Reservations(clock);
        resolver = new Resolver(api, catalog);
        sightings = new Sightings(api, clock);
        releasing = new Releasing(api, catalog, reservations);
    }

    @Override
    public String identity() {
        return api.identity();
    }

    @Override
    public void distrustSession(Instant failedAt) {
        api.forgetUser(failedAt);
    }

    @Override
    public Launch resolve(MachineSpec spec, Placement placement) {
        return resolver.resolve(spec, placement, fitting -> fitting.stream().findFirst());
    }

    @Override
    public Optional<NamedNodes> namedNodes() {
        return Optional.of(this);
    }

    @Override
    public Launch reserve(String machine, MachineSpec spec, Placement placement) {
        return resolver.resolve(spec, placement, fitting -> reservations.reserveBest(machine, fitting));
    }

    @Override
    public Prospect prospect(MachineSpec spec, Placement placement) {
        List<Node> free = new ArrayList<>();
        Launch launch = resolver.resolve(spec, placement, fitting -> {
            free.addAll(fitting);
            return fitting.stream().findFirst();
        });
        return new Prospect(launch, free.stream().map(Node::id).toList());
    }

    @Override
    public List<Runnable> nameChecks(MachineSpec spec, Placement placement) {
        return resolver.checks(spec, placement);
    }

    @Override
    public void forgetLookups() {
        catalog.forget();
    }

    @Override
    public Instance create(Job job) {
        return new NodeSetup(api, catalog, reservations, job).take();
    }

    @Override
    public List<Sighting> list(String installation, Set<String> tokens) {
        return tokens.isEmpty() ? sightings.all(installation) : sightings.withTokens(installation, tokens);
    }

    @Override
    public Optional<Sighting> find(Job job) {
        return new Ownership(api)
                .node(Operation.OBSERVE, job.token(), job.instanceId())
                .map(node -> Sightings.of(job.token(), node));
    }

    @Override
    public Optional<Instance> finish(Job job, Sighting sighting) {
        if (job.launch().adopted()) {
            return find(job).map(Sighting::instance);
        }
        return new NodeSetup(api, catalog, reservations, job)
                .finish(sighting.instance().id());
    }

    @Override
    public void relabel(Job job, Map<String, String> before, Map<String, String> after) {
        Map<String, String> wanted = new TreeMap<>(after);
        before.keySet().forEach(key -> wanted.putIfAbsent(key, ""));
        Node node = new Ownership(api).require(Operation.CONFIGURE, job);
        Marks.toSet(node, wanted).ifPresent(change -> api.write(Operation.CONFIGURE, change));
    }

    @Override
    public void checkReacquire(Job job, MachineSpec wanted) {
        Node node = new Ownership(api).require(Operation.CONFIGURE, job);
        if (node.state() != State.ALLOCATED) {
            throw node.busy(Operation.CONFIGURE, "only `destroy` or `--replace` releases it");
        }
        resolver.checkFit(node, wanted);
    }

    @Override
    public boolean remove(Job job, Warrant warrant) {
        return releasing.remove(job, warrant);
    }

    @Override
    public Optional<BulkRemoval> bulkRemoval() {
        return Optional.of(new BulkReleasing(api, releasing));
    }

    @Override
    public void discard(Sighting sighting, Warrant warrant) {
        releasing.discard(sighting);
    }

    @Override
    public boolean hasImage(String imageId) {
        return catalog.currentImages().has(imageId);
    }

    /** MAAS has no quotas. */
    @Override
    public Map<String, Long> headroom(Set<String> resources) {
        return Map.of();
    }

    @Override
    public Optional<PowerControl> power() {
        return Optional.of(new NodePower(api));
    }

    @Override
    public Optional<Adoption> adoption() {
        return Optional.of(new NodeAdoption(api, catalog));
    }

    @Override
    public Optional<SerialConsole> console() {
        return Optional.of(new InstallationLog(api));
    }

    @Override
    public void close() {
        api.close();
    }
}
