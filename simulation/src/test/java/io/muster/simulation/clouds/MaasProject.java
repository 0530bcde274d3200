package io.muster.simulation.clouds;

import static java.util.stream.Collectors.toSet;

import io.muster.clouds.maas.MaasOptions;
import io.muster.core.diagnosis.CloudError;
import io.muster.core.diagnosis.Finding;
import io.muster.core.diagnosis.Operation;
import io.muster.core.event.Instance;
import io.muster.core.event.Launch;
import io.muster.core.spec.MachineSpec;
import io.muster.core.spec.Placement;
import io.muster.provisioning.cloud.Job;
import io.muster.provisioning.cloud.Sighting;
import io.muster.provisioning.cloud.Sighting.Condition;
import io.muster.simulation.world.World;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** A create allocates one of a few nodes, or is refused because somebody has it. So an id passes from owner to owner. */
final class MaasProject extends Project {

    private static final int NODES = 14;
    private static final int MOST_FOREIGN = 3;
    private static final String NODE = "node";

    /** The allocations that wait to be configured, and those that have been deployed. */
    private final Set<Resource> bare = new HashSet<>();

    private final Set<Resource> deployed = new HashSet<>();

    MaasProject(World world, String name) {
        super(world, name);
        habits.givesFigures = false;
    }

    @Override
    boolean deduplicates() {
        return false;
    }

    @Override
    Launch resolve(MachineSpec spec, Placement placement) {
        Launch launch = super.resolve(spec, placement);
        List<String> ready = readyNodes();
        if (ready.isEmpty() || troubles.fullZones.contains(placement.zone())) {
            throw refusal(Finding.NONE_FREE.error(Operation.CREATE, "No Ready node is free."));
        }
        return new Launch(name, placement, launch.imageId(), Map.of(NODE, world.pick(ready)), Map.of());
    }

    @Override
    Instance create(Job job) {
        String node = job.launch().ids().get(NODE);
        if (!readyNodes().contains(node)) {
            throw refusal(
                    CloudError.of(Operation.CREATE, 409, null, "No available machine matches constraints: system_id"));
        }
        bare.add(add(Resource.Kind.INSTANCE, node, job, Duration.ZERO));
        return Instance.of(node);
    }

    @Override
    Optional<Instance> finish(Job job, Sighting sighting) {
        checkChange(job);
        Optional<Resource> ours =
                existing(job.token(), Resource.Kind.INSTANCE).filter(node -> !node.isDeletedAt(world.now()));
        ours.ifPresent(node -> {
            bare.remove(node);

            if (((MaasOptions) job.spec().build().options()).deploy() && deployed.add(node)) {
                node.readyAt = world.now().plus(buildTime());
                node.fault = buildFails() || (provisioned.contains(node.token) && world.chance(0.3))
                        ? error(null, "Failed deployment", "Installation failed")
                        : null;
            }
        });
        ours.filter(node -> node.runsAt(world.now())).ifPresent(node -> provisioned.add(node.token));
        return ours.filter(node -> node.runsAt(world.now()))
                .map(node -> sight(node, world.now()).instance());
    }

    @Override
    public void addForeign(Job job) {
        if (existing().filter(each -> each.foreign).count() < MOST_FOREIGN
                && !readyNodes().isEmpty()) {
            addForeign(world.pick(readyNodes()), job);
        }
    }

    @Override
    Sighting sight(Resource resource, Instant asOf) {
        // An adopted node is taken as it is, whatever its former attempt had still to do.
        return bare.contains(resource) && !resource.adopted && !resource.isDeletedAt(asOf)
                ? sighting(resource, Condition.INCOMPLETE, null)
                : super.sight(resource, asOf);
    }

    /** Whether a node can be refitted depends on this word. */
    @Override
    String stateOf(Resource resource, Condition condition) {
        return deployed.contains(resource) ? "Deployed" : "Allocated";
    }

    private List<String> readyNodes() {
        Set<String> taken = existing().map(each -> each.id).collect(toSet());
        return IntStream.range(0, NODES)
                .mapToObj(number -> "node" + number)
                .filter(node -> !taken.contains(node))
                .toList();
    }
}
