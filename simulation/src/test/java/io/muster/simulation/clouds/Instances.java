package io.muster.simulation.clouds;

import io.muster.core.diagnosis.CloudError;
import io.muster.core.diagnosis.Operation;
import io.muster.core.event.Launch;
import io.muster.core.event.Traits;
import io.muster.core.spec.Placement;
import io.muster.provisioning.cloud.Adoption;
import io.muster.provisioning.cloud.Job;
import io.muster.provisioning.cloud.Sighting;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** What a project does to instances that exist: power, changes in place, and marks. */
public final class Instances {

    /** Is told of each change other than one of tags, as it takes effect. */
    public BiConsumer<Resource, Call> onChange = (instance, call) -> {};

    /** Is told before an instance gets marks. */
    public Consumer<Resource> onMark = instance -> {};

    private final Project project;

    Instances(Project project) {
        this.project = project;
    }

    Resource of(Job job) {
        return project.instance(job.instanceId())
                .filter(each -> isThere(each)
                        && (each.token.equals(job.token()) || job.launch().adopted()))
                .orElseThrow(() -> project.refusal(
                        CloudError.of(Operation.CONFIGURE, 404, null, "The instance could not be found.")));
    }

    boolean power(Job job, Call call) {
        Resource instance = of(job);
        Instant now = project.world.now();
        // Only an adopted one can have a fault here, and a start boots it anew.
        boolean revives = call == Call.START && instance.fault != null;
        if (now.isBefore(instance.switchedAt) || (instance.off != (call == Call.START) && !revives)) {
            throw project.refusal(
                    CloudError.of(Operation.CONFIGURE, 409, null, "Cannot do that while it is in this state."));
        }
        if (call == Call.START && instance.cores > project.freeCores()) {
            throw project.refusal(project.overQuota());
        }
        CloudError noRoom =
                call == Call.START && project.troubles.fullZones.contains(instance.zone) ? project.noCapacity() : null;
        if (noRoom != null && !project.keepsDisks()) {
            throw project.refusal(noRoom);
        }
        onChange.accept(instance, call);
        instance.startFault = noRoom;
        instance.fault = revives ? null : instance.fault;
        instance.off = call == Call.STOP || noRoom != null;
        instance.reboots += call == Call.REBOOT ? 1 : 0;
        instance.switchedAt = now.plus(project.deleteTime());
        return true;
    }

    Optional<Sighting> read(Job job) {
        return project.find(job).map(sighting -> {
            CloudError fault = project.instance(job.instanceId())
                    .map(instance -> instance.startFault)
                    .orElse(null);
            return fault != null && sighting.condition() == Sighting.Condition.STOPPED
                    ? sighting.withFault(fault)
                    : sighting;
        });
    }

    boolean adjust(Job job, Consumer<Resource> change) {
        Resource instance = of(job);
        if (project.troubles.changesFailWith != 0) {
            throw project.refusal(CloudError.of(
                    Operation.CONFIGURE, project.troubles.changesFailWith, null, "That cannot be changed."));
        }
        onChange.accept(instance, Call.ADJUST);
        change.accept(instance);
        return true;
    }

    List<Adoption.Candidate> all() {
        return project.instances().stream()
                .filter(this::isThere)
                .map(Instances::candidate)
                .toList();
    }

    Optional<Adoption.Found> inspect(String id) {
        return project.instance(id)
                .filter(each -> isThere(each) && each.isVisibleAt(project.world.now()))
                .map(instance -> new Adoption.Found(
                        candidate(instance),
                        project.sight(instance, project.world.now()).instance(),
                        new Launch(
                                project.name,
                                new Placement(instance.size, instance.zone, null),
                                null,
                                Map.of(),
                                Map.of(),
                                true),
                        new Traits(
                                List.of(),
                                Stream.ofNullable(instance.size).toList(),
                                null,
                                List.of(),
                                instance.securityGroups.stream().map(List::of).toList(),
                                null,
                                null,
                                List.of())));
    }

    boolean mark(Job job) {
        Resource instance = of(job);
        if (!instance.token.equals(job.token())) {
            onMark.accept(instance);
            instance.installation = job.installation();
            instance.token = job.token();
            instance.machine = job.name();
            instance.adopted = true;
            instance.disk = null;
        }
        return true;
    }

    boolean unmark(Job job) {
        boolean exists =
                project.instance(job.instanceId()).filter(this::isThere).isPresent();
        project.of(job.token()).filter(any -> exists).forEach(each -> each.installation = "");
        return exists;
    }

    private boolean isThere(Resource instance) {
        return !instance.isDeletedAt(project.world.now()) && !project.isDenied(instance);
    }

    private static Adoption.Candidate candidate(Resource instance) {
        boolean marked = !instance.installation.isEmpty();
        return new Adoption.Candidate(
                instance.id,
                instance.machine,
                "up",
                marked ? instance.installation : null,
                marked ? instance.token : "");
    }
}
