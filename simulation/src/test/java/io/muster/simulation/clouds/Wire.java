package io.muster.simulation.clouds;

import static java.util.Objects.requireNonNullElse;

import io.muster.core.diagnosis.CloudError;
import io.muster.core.diagnosis.Finding;
import io.muster.core.diagnosis.Operation;
import io.muster.core.event.Instance;
import io.muster.core.event.Launch;
import io.muster.core.event.Outcome;
import io.muster.core.lifecycle.Warrant;
import io.muster.core.spec.MachineSpec;
import io.muster.core.spec.Placement;
import io.muster.provisioning.cloud.Adjustments;
import io.muster.provisioning.cloud.Adoption;
import io.muster.provisioning.cloud.BulkRemoval;
import io.muster.provisioning.cloud.Cloud;
import io.muster.provisioning.cloud.CloudException;
import io.muster.provisioning.cloud.Job;
import io.muster.provisioning.cloud.KeptVolumes;
import io.muster.provisioning.cloud.Leftovers;
import io.muster.provisioning.cloud.NamedNodes;
import io.muster.provisioning.cloud.Permit;
import io.muster.provisioning.cloud.PowerControl;
import io.muster.provisioning.cloud.Sighting;
import io.muster.provisioning.cloud.SizeCatalog;
import io.muster.simulation.world.Daemon;
import io.muster.simulation.world.World;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** The way from a provisioner to a project, on which calls are refused, lost, late or doubled. */
record Wire(Daemon caller, Permit permit, Project project) implements Cloud, NamedNodes {

    /** Leaves room within the settle time for the create to become visible, and for clocks to differ. */
    private static final Duration IN_TIME =
            Tenancy.SETTLE_TIME.minus(Project.LONGEST_INVISIBLE).minusSeconds(5);

    @Override
    public String identity() {
        if (project.troubles.passwordIsWrong) {
            throw refusal(CloudError.of(
                    Operation.AUTHENTICATE, 401, null, "The request you have made requires authentication."));
        }
        if (project.troubles.loginFailure != null) {
            throw refusal(project.troubles.loginFailure);
        }
        return requireNonNullElse(project.troubles.otherIdentity, project.name);
    }

    @Override
    public void distrustSession(Instant failedAt) {}

    @Override
    public boolean deduplicates() {
        return project.deduplicates();
    }

    @Override
    public Launch resolve(MachineSpec spec, Placement placement) {
        return read(Call.RESOLVE, () -> project.resolve(spec, placement));
    }

    @Override
    public Instance create(Job job) {
        if (project.troubles.forbidden.contains(job.name())) {
            throw refusal(
                    CloudError.of(Operation.CREATE, 403, null, "Policy does not allow this action to be performed."));
        }
        if (!project.troubles.createFaults.isEmpty()) {
            begin(Call.CREATE);
            Troubles.CreateFault fault = project.troubles.createFaults.remove();
            if (fault.landsAfter() != null) {
                land(Operation.CREATE, job.token(), fault.landsAfter(), () -> project.create(job));
            }
            throw new CloudException(project.say(fault.error()), fault.outcome());
        }
        return write(Call.CREATE, job.token(), () -> project.create(job));
    }

    @Override
    public List<Sighting> list(String installation, Set<String> tokens) {
        Instant asOf = world().now().minus(world().upTo(world().weather.listLag()));
        return read(Call.LIST, () -> project.list(installation, asOf));
    }

    @Override
    public Optional<Sighting> find(Job job) {
        return read(Call.FIND, () -> project.find(job));
    }

    @Override
    public Optional<Instance> finish(Job job, Sighting sighting) {
        return write(Call.FINISH, job.token(), () -> project.finish(job, sighting));
    }

    @Override
    public void relabel(Job job, Map<String, String> before, Map<String, String> after) {
        read(Call.RELABEL, () -> project.relabel(job, after));
    }

    @Override
    public Optional<NamedNodes> namedNodes() {
        return project instanceof MaasProject ? Optional.of(this) : Optional.empty();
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
        read(Call.CHECK_REACQUIRE, () -> {
            project.checkChange(job);
            return job;
        });
    }

    @Override
    public Optional<BulkRemoval> bulkRemoval() {
        return Optional.of(new BulkWire(this, project));
    }

    @Override
    public Optional<Leftovers> leftovers() {
        return Optional.of(job -> read(Call.LEFTOVERS, () -> project.leftovers(job)));
    }

    @Override
    public Optional<PowerControl> power() {
        return Optional.of(new LifeWire(this, project));
    }

    @Override
    public Optional<Adoption> adoption() {
        return Optional.of(new LifeWire(this, project));
    }

    @Override
    public Optional<SizeCatalog> sizes() {
        return project instanceof MaasProject ? Optional.empty() : Optional.of(new LifeWire(this, project));
    }

    @Override
    public Optional<Adjustments> adjustments() {
        return project instanceof MaasProject ? Optional.empty() : Optional.of(new LifeWire(this, project));
    }

    @Override
    public Optional<KeptVolumes> keptVolumes() {
        return project instanceof MaasProject ? Optional.empty() : Optional.of(new LifeWire(this, project));
    }

    @Override
    public List<Runnable> nameChecks(MachineSpec spec, Placement placement) {
        return List.of();
    }

    @Override
    public void forgetLookups() {}

    @Override
    public boolean remove(Job job, Warrant warrant) {
        return write(Call.REMOVE, job.token(), project.removal(job, warrant));
    }

    @Override
    public void discard(Sighting sighting, Warrant warrant) {
        write(Call.DISCARD, sighting.token(), () -> {
            project.of(sighting.token())
                    .filter(each -> each.id.equals(sighting.instance().id()))
                    .forEach(each -> each.swept = true);
            return project.discard(sighting);
        });
    }

    @Override
    public boolean hasImage(String imageId) {
        return read(Call.HAS_IMAGE, () -> !project.troubles.lacksImage(imageId));
    }

    @Override
    public Map<String, Long> headroom(Set<String> resources) {
        return read(Call.HEADROOM, project::headroom);
    }

    @Override
    public void close() {}

    <T> T read(Call call, Supplier<T> work) {
        begin(call);
        T answer = work.get();
        caller.mayCrash();
        return answer;
    }

    /** For a write that is never late or doubled, though it or its answer can be lost. */
    <T> T writeAtOnce(Call call, Supplier<T> work) {
        if (!world().chance(world().weather.callFaults())) {
            return read(call, work);
        }
        boolean unused = read(call, () -> world().chance(0.5) && work.get() != null);
        throw new CloudException(Finding.TIMEOUT.error(call.operation, "No answer"), Outcome.UNKNOWN);
    }

    <T> T write(Call call, String token, Supplier<T> work) {
        if (!world().chance(world().weather.callFaults())) {
            return read(call, work);
        }
        begin(call);
        Operation operation = call.operation;
        switch (world().random.nextInt(5)) {
            case 0 -> world().note(() -> "a call to " + operation.id() + " " + token + " is lost");
            case 1 -> land(operation, token, Duration.ZERO, work);
            case 2, 3 -> {
                boolean late = world().weather.lateCreates() && world().chance(0.5);
                land(operation, token, world().upTo(late ? Tenancy.SETTLE_TIME.multipliedBy(3) : IN_TIME), work);
            }
            default -> {
                // A proxy on the way has sent it twice, and one copy may be refused while the other lands.
                land(operation, token, world().upToSeconds(5), work);
                project.excuseIf(operation == Operation.CREATE, token);
                return work.get();
            }
        }
        caller.mayCrash();
        throw new CloudException(Finding.TIMEOUT.error(operation, "No answer"), Outcome.UNKNOWN);
    }

    private void land(Operation operation, String token, Duration delay, Supplier<?> work) {
        world().note(() -> "a call to " + operation.id() + " " + token + " lands unheard in " + delay);
        project.excuseIf(operation != Operation.DESTROY && delay.compareTo(IN_TIME) > 0, token);

        world().time.after(delay, () -> {
            try {
                Object unheard = work.get();
                world().note(() -> "it has landed for " + token + ": " + unheard);
            } catch (CloudException unheard) {
                world().note(() -> "it is refused for " + token + ": " + unheard.getMessage());
            }
        });
    }

    private void begin(Call call) {
        Operation operation = call.operation;
        permit.check(operation);
        caller.mayCrash();
        identity();
        project.calls.merge(call, 1, Integer::sum);
        if (project.troubles.refusals.containsKey(call)) {
            throw refusal(project.troubles.refusals.get(call));
        }
        if (project.troubles.outOfService.contains(operation)) {
            throw refusal(CloudError.of(operation, 503, null, "Service Unavailable"));
        }
        if (world().chance(world().weather.callFaults() / 2)) {
            int status = world().pick(List.of(400, 401, 403, 409, 418, 429, 503, 503));
            throw refusal(new CloudError(
                    operation, status, null, "No", List.of(), status == 429 ? Duration.ofSeconds(3) : null, null));
        }
    }

    private CloudException refusal(CloudError error) {
        return project.refusal(error);
    }

    private World world() {
        return caller.world;
    }
}
