package io.muster.simulation.clouds;

import static java.util.Objects.requireNonNullElse;

import io.muster.core.diagnosis.CloudError;
import io.muster.core.diagnosis.Finding;
import io.muster.core.diagnosis.Operation;
import io.muster.core.event.Instance;
import io.muster.core.event.Launch;
import io.muster.core.event.Outcome;
import io.muster.core.lifecycle.Warrant;
import io.muster.core.spec.CloudKind;
import io.muster.core.spec.MachineSpec;
import io.muster.core.spec.Placement;
import io.muster.core.text.Durations;
import io.muster.provisioning.cloud.Cloud;
import io.muster.provisioning.cloud.CloudException;
import io.muster.provisioning.cloud.Job;
import io.muster.provisioning.cloud.Permit;
import io.muster.provisioning.cloud.Sighting;
import io.muster.provisioning.cloud.Sighting.Condition;
import io.muster.simulation.world.Daemon;
import io.muster.simulation.world.World;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** One project of an in-memory cloud. What differs between clouds, such as what a repeated create does, is in its subclasses. */
public abstract class Project extends Ledger {

    static final Duration LONGEST_INVISIBLE = Duration.ofSeconds(15);

    static final Map<String, Long> CORES = Map.of("small", 1L, "medium", 2L, "large", 8L, "huge", 1000L);

    public final String name;
    public final Habits habits = new Habits();

    /** The tokens of creates that came twice or after the settle time, whose extra instances last until a sweep. */
    public final Set<String> excused = new HashSet<>();

    /** The tokens that have been given all that was asked for, at least once. */
    final Set<String> provisioned = new HashSet<>();
    /** Every message that this cloud has given. */
    final Set<String> said = new HashSet<>();

    /** The tokens that the log has handed back. */
    public final Set<String> released = new HashSet<>();

    public final Instances running = new Instances(this);
    public final Volumes volumes = new Volumes(this);
    public Troubles troubles = new Troubles();
    public Consumer<Resource> onCreate = resource -> {};
    public Consumer<Resource> onDelete = resource -> {};

    Project(World world, String name) {
        super(world);
        this.name = name;
    }

    public static Project of(CloudKind cloud, World world, String name) {
        return switch (cloud.id()) {
            case "aws" -> new Ec2Project(world, name);
            case "azure" -> new AzureProject(world, name);
            case "openstack" -> new NovaProject(world, name);
            case "maas" -> new MaasProject(world, name);
            default -> throw new IllegalArgumentException("The simulation has no model of " + cloud);
        };
    }

    public final Cloud connect(Daemon caller, Permit permit) {
        return new Wire(caller, permit, this);
    }

    abstract boolean deduplicates();

    abstract Instance create(Job job);

    /** Whether data disks are things of their own, which can outlive their instance. */
    boolean keepsDisks() {
        return false;
    }

    CloudError overQuota() {
        return error(403, null, "Quota exceeded for cores: Requested 8, but already used 8 of 8 cores");
    }

    CloudError noCapacity() {
        return error(500, null, "No valid host was found.");
    }

    /** What the cloud's quota of cores is called. */
    String quotaName() {
        return "cores";
    }

    final Map<String, Long> headroom() {
        return habits.givesFigures ? Map.of(quotaName(), freeCores()) : Map.of();
    }

    Launch resolve(MachineSpec spec, Placement placement) {
        if (troubles.lacksImage(spec.build().image())) {
            throw refusal(Finding.NOT_FOUND.error(Operation.CREATE, "There is no such image."));
        }
        return new Launch(
                name,
                placement,
                spec.build().image(),
                Map.of(),
                placement.size() == null ? Map.of() : Map.of(quotaName(), CORES.get(placement.size())));
    }

    List<Sighting> list(String installation, Instant asOf) {
        return records.stream()
                .filter(each -> each.installation.equals(installation) && shows(each, asOf))
                .filter(each -> !each.isInstance() || !world.now().isBefore(troubles.listsLieUntil))
                .map(each -> sight(each, asOf))
                .toList();
    }

    Optional<Sighting> find(Job job) {
        return of(job.token())
                .filter(each -> shows(each, world.now()) && !isDenied(each))
                .map(each -> sight(each, world.now()))
                .filter(each -> job.instanceId() == null
                        || job.instanceId().equals(each.instance().id()))
                .findFirst();
    }

    Optional<Instance> finish(Job job, Sighting sighting) {
        return Optional.of(sighting.instance()).filter(any -> sighting.condition() == Condition.RUNNING);
    }

    final boolean relabel(Job job, Map<String, String> labels) {
        running.of(job);
        of(job.token()).forEach(each -> each.labels = labels);
        return true;
    }

    /** An adapter reads now, and deletes by id what it has found, whenever that lands. A part goes only once its instance has. */
    final Supplier<Boolean> removal(Job job, Warrant warrant) {
        List<Resource> there =
                of(job.token()).filter(each -> each.isVisibleAt(world.now())).toList();
        // An instance that the cloud hides from a delete is left to the sweep.
        excuseIf(there.stream().anyMatch(this::isDenied), job.token());
        List<Resource> left = there.stream()
                .filter(each -> !isDenied(each))
                .filter(each -> switch (each.kind) {
                    case INSTANCE -> warrant.coversInstance() || each.id.equals(job.instanceId());
                    case DISK -> warrant.coversData();
                    case PART -> true;
                })
                .toList();
        boolean hasInstance = left.stream().anyMatch(Resource::isInstance);
        // Whatever its reads say, a cloud does not delete what a living instance uses.
        boolean inUse = there.stream().anyMatch(each -> each.isInstance() && isDenied(each));
        return () -> {
            left.stream()
                    .filter(each -> each.isInstance() ? warrant.coversInstance() : !hasInstance && !inUse)
                    .forEach(each -> {
                        each.removedAs = job.token();
                        delete(each);
                    });
            return !left.isEmpty();
        };
    }

    final List<String> leftovers(Job job) {
        return of(job.token())
                .filter(each -> !each.isInstance() && !each.isDeletedAt(world.now()))
                .map(Resource::toString)
                .toList();
    }

    /** Throws if the instance has been provisioned, and may not be changed now. */
    final void checkChange(Job job) {
        if (troubles.changesFailWith != 0 && provisioned.contains(job.token())) {
            throw refusal(
                    CloudError.of(Operation.CONFIGURE, troubles.changesFailWith, null, "That cannot be changed."));
        }
    }

    boolean discard(Sighting sighting) {
        of(sighting.token())
                .filter(each -> each.id.equals(sighting.instance().id()))
                .forEach(this::delete);
        return true;
    }

    /** Somebody deletes it by hand, and keeps its disks and parts. */
    public final void lose(Resource resource) {
        world.note(() -> resource + " is deleted by hand");

        resource.deletedAt = world.now();
        resource.goneAt = world.now();
    }

    /** Adds an instance that Muster has not made, though it may have a machine's name and the installation's mark. */
    public void addForeign(Job job) {
        addForeign(world.newId("foreign"), job);
    }

    final void addForeign(String id, Job job) {
        Resource foreign = new Resource(Resource.Kind.INSTANCE, id, job, world.now());
        foreign.foreign = true;
        foreign.readyAt = world.now();
        foreign.address = nextAddress();
        records.add(foreign);
    }

    /** Adds a port, as a create does that gets no further. */
    public final Resource addPort(Job job) {
        return add(Resource.Kind.PART, world.newId("port"), job, Duration.ZERO);
    }

    final void excuseIf(boolean condition, String token) {
        if (condition) {
            excused.add(token);
        }
    }

    final CloudException refusal(CloudError error) {
        return new CloudException(say(error), Outcome.NONE);
    }

    final CloudError error(Integer status, String code, String message) {
        return say(CloudError.of(Operation.CREATE, status, code, message));
    }

    final CloudError say(CloudError error) {
        said.add(error.message());
        return error;
    }

    boolean shows(Resource resource, Instant asOf) {
        return resource.isInstance() && resource.isVisibleAt(asOf);
    }

    final boolean isDenied(Resource resource) {
        return resource.isInstance() && world.now().isBefore(troubles.readsLieUntil);
    }

    Sighting sight(Resource resource, Instant asOf) {
        if (resource.isDeletedAt(asOf)) {
            return sighting(resource, Condition.GONE, resource.fault);
        }
        if (asOf.isBefore(resource.readyAt)) {
            return sighting(resource, Condition.STARTING, null);
        }
        if (resource.off || asOf.isBefore(resource.switchedAt)) {
            return sighting(
                    resource, asOf.isBefore(resource.switchedAt) ? Condition.SWITCHING : Condition.STOPPED, null);
        }
        Condition built = resource.fault == null ? Condition.RUNNING : Condition.FAILED;
        return sighting(resource, requireNonNullElse(resource.shownAs, built), resource.fault);
    }

    final Sighting sighting(Resource resource, Condition condition, CloudError fault) {
        return new Sighting(
                resource.token,
                new Instance(resource.id, stateOf(resource, condition), resource.zone, resource.address, null),
                condition,
                fault);
    }

    String stateOf(Resource resource, Condition condition) {
        return condition.name();
    }

    final Resource add(Resource.Kind kind, String id, Job job, Duration invisibleFor) {
        Resource resource = new Resource(kind, id, job, world.now().plus(invisibleFor));
        resource.readyAt = world.now().plus(buildTime());
        resource.address = nextAddress();
        resource.released = released.contains(job.token());
        world.note(() -> name + " makes " + resource);
        onCreate.accept(resource);
        records.add(resource);
        if (resource.isInstance()
                && keepsDisks()
                && !job.spec().build().volumes().isEmpty()) {
            resource.disk = add(Resource.Kind.DISK, world.newId("disk"), job, Duration.ZERO);
        }
        return resource;
    }

    final void delete(Resource resource) {
        if (!resource.isDeletedAt(world.now())) {
            world.note(() -> name + " deletes " + resource);
            onDelete.accept(resource);
            resource.deletedAt = world.now();
            resource.goneAt = world.now().plus(deleteTime());
            if (resource.disk != null) {
                delete(resource.disk);
            }
        }
    }

    final boolean isOverQuota(Job job) {
        return job.launch().demand().getOrDefault(quotaName(), 0L) > freeCores();
    }

    final boolean isInFullZone(Job job) {
        return troubles.fullZones.contains(job.launch().placement().zone())
                || troubles.fullSizes.contains(job.launch().placement().size());
    }

    /** Whether a build goes wrong for no lasting reason. */
    final boolean buildFails() {
        if (troubles.buildsToFail > 0) {
            troubles.buildsToFail--;
            return true;
        }
        return hasBadLuck();
    }

    final boolean hasBadLuck() {
        return world.chance(world.weather.callFaults());
    }

    final Duration buildTime() {
        return habits.buildTime != null ? habits.buildTime : world.upToSeconds(10);
    }

    final Duration deleteTime() {
        return habits.deleteTime != null ? habits.deleteTime : world.upToSeconds(5);
    }

    final Duration anyInvisibility() {
        return habits.invisibleFor != null
                ? habits.invisibleFor
                : world.upTo(Durations.shorter(world.weather.listLag(), LONGEST_INVISIBLE));
    }

    private String nextAddress() {
        return "10." + Math.floorMod(name.hashCode(), 250) + "." + records.size() / 250 + "."
                + (records.size() % 250 + 1);
    }

    final long freeCores() {
        return troubles.coreQuota - usedCores();
    }
}
