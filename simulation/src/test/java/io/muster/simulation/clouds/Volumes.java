package io.muster.simulation.clouds;

import io.muster.core.diagnosis.CloudError;
import io.muster.core.diagnosis.Operation;
import io.muster.provisioning.cloud.Job;
import io.muster.provisioning.cloud.KeptVolumes;
import io.muster.provisioning.cloud.VolumeJob;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** A project's kept volumes. Every create makes one, as in Cinder. */
public final class Volumes {

    private static final Duration FREED_AFTER = Duration.ofSeconds(3);

    /** The cloud's record of one. */
    public static final class Entry {
        public final String id;
        public final VolumeJob madeFor;
        public int sizeGb;
        public boolean marked = true;
        public boolean deleted;

        /** Whether its holder got it by a call that Muster had given up on. */
        public boolean attachedUnheard;

        private Resource holder;
        private Instant visibleAt;
        private Instant busyUntil;

        Entry(String id, VolumeJob madeFor) {
            this.id = id;
            this.madeFor = madeFor;
            sizeGb = madeFor.sizeGb();
        }

        public void detach() {
            holder = null;
        }

        @Override
        public String toString() {
            return "volume " + id + " of " + madeFor.machine() + "/" + madeFor.name() + " (" + madeFor.token() + ")";
        }
    }

    public Consumer<Entry> onCreate = volume -> {};
    public Consumer<Entry> onDelete = volume -> {};

    /** Is told when Muster asks for an attach, whatever becomes of that. */
    public BiConsumer<Entry, String> onAttachCall = (volume, instanceId) -> {};

    private final List<Entry> records = new ArrayList<>();
    private final Project project;

    Volumes(Project project) {
        this.project = project;
    }

    public List<Entry> everMade() {
        return List.copyOf(records);
    }

    public List<Entry> existing() {
        return records.stream().filter(each -> !each.deleted).toList();
    }

    public Optional<Resource> holderOf(Entry volume) {
        return Optional.ofNullable(volume.holder).filter(instance -> instance.existsAt(now().minus(FREED_AFTER)));
    }

    String create(VolumeJob job) {
        requireRoom(job.sizeGb());
        Entry volume = new Entry(project.world.newId("volume"), job);
        volume.visibleAt = now().plus(project.anyInvisibility());
        volume.busyUntil = now().plus(project.deleteTime());
        project.world.note(() -> project.name + " makes " + volume);
        onCreate.accept(volume);
        records.add(volume);
        return volume.id;
    }

    Optional<KeptVolumes.Disk> find(VolumeJob job) {
        return lookUp(job)
                .filter(volume -> !now().isBefore(volume.visibleAt))
                .map(volume -> new KeptVolumes.Disk(
                        volume.id,
                        volume.sizeGb,
                        now().isBefore(volume.busyUntil) ? KeptVolumes.Condition.BUSY : KeptVolumes.Condition.SETTLED,
                        holderOf(volume).stream().map(holder -> holder.id).toList(),
                        "there"));
    }

    Supplier<Boolean> attachment(Job job, VolumeJob wanted) {
        lookUp(wanted).ifPresent(volume -> onAttachCall.accept(volume, job.instanceId()));
        Instant sent = now();
        return () -> {
            Resource instance = project.running.of(job);
            Entry volume = free(wanted);
            if (!Objects.equals(instance.zone, wanted.zone())) {
                throw project.refusal(CloudError.of(
                        Operation.CONFIGURE, 400, null, "Invalid volume: it is in another availability zone."));
            }
            volume.holder = instance;
            volume.attachedUnheard = now().isAfter(sent);
            volume.busyUntil = now().plus(project.deleteTime());
            return true;
        };
    }

    boolean grow(VolumeJob job) {
        lookUp(job).filter(volume -> volume.sizeGb < job.sizeGb()).ifPresent(volume -> {
            requireRoom(job.sizeGb() - volume.sizeGb);
            volume.sizeGb = job.sizeGb();
            volume.busyUntil = now().plus(project.deleteTime());
        });
        return true;
    }

    boolean delete(VolumeJob job) {
        if (lookUp(job).isPresent()) {
            Entry volume = free(job);
            project.world.note(() -> project.name + " deletes " + volume);
            onDelete.accept(volume);
            volume.deleted = true;
        }
        return true;
    }

    boolean unmark(VolumeJob job) {
        lookUp(job).ifPresent(volume -> volume.marked = false);
        return true;
    }

    private Entry free(VolumeJob job) {
        return lookUp(job)
                .filter(volume -> holderOf(volume).isEmpty())
                .orElseThrow(
                        () -> project.refusal(CloudError.of(Operation.CONFIGURE, 409, null, "The volume is in use.")));
    }

    private Optional<Entry> lookUp(VolumeJob job) {
        return existing().stream()
                .filter(each -> job.id() == null
                        ? each.marked && each.madeFor.token().equals(job.token())
                        : each.id.equals(job.id()))
                .findFirst();
    }

    private void requireRoom(int gigabytes) {
        if (existing().stream().mapToLong(each -> each.sizeGb).sum() + gigabytes > project.troubles.gigabyteQuota) {
            throw project.refusal(project.error(
                    413,
                    null,
                    "VolumeSizeExceedsAvailableQuota: Requested volume or snapshot exceeds allowed gigabytes quota."));
        }
    }

    private Instant now() {
        return project.world.now();
    }
}
