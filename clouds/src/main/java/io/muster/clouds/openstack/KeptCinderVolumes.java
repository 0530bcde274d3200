package io.muster.clouds.openstack;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.muster.core.diagnosis.Operation;
import io.muster.core.lifecycle.Warrant;
import io.muster.provisioning.cloud.Job;
import io.muster.provisioning.cloud.KeptVolumes;
import io.muster.provisioning.cloud.VolumeJob;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The volumes that outlive a server. Muster makes them in Cinder, and has Nova attach them once the server runs. */
record KeptCinderVolumes(Cinder cinder, Servers servers) implements KeptVolumes {

    @Override
    public String create(VolumeJob volume) {
        // Many clouds have one Cinder zone for all of Nova's, and it refuses their names.
        String zone = Optional.ofNullable(volume.zone()).filter(cinder::hasZone).orElse(null);
        return cinder.create(new Cinder.NewVolume(
                volume.machine() + "-" + volume.name(), volume.sizeGb(), volume.type(), zone, marks(volume)));
    }

    @Override
    public Optional<Disk> find(VolumeJob volume) {
        return read(Operation.OBSERVE, volume).map(KeptCinderVolumes::disk);
    }

    @Override
    public void attach(Job job, VolumeJob volume) {
        String id = requireNonNull(volume.id());
        // Before it can hold data, so that no volume restored from a backup of it is ever taken for it.
        cinder.addMetadata(Operation.CONFIGURE, id, Map.of(Cinder.VOLUME_KEY, id));
        servers.attach(requireNonNull(job.instanceId()), id);
    }

    @Override
    public void grow(VolumeJob volume) {
        cinder.grow(requireNonNull(volume.id()), volume.sizeGb());
    }

    @Override
    public void delete(VolumeJob volume, Warrant warrant) {
        cinder.delete(requireNonNull(volume.id()), "Delete them.");
    }

    @Override
    public void unmark(VolumeJob volume) {
        read(Operation.CONFIGURE, volume)
                .filter(found -> found.has(Map.of(Cinder.KEPT_KEY, volume.token())))
                .ifPresent(found ->
                        cinder.removeMetadata(found, List.of(Marks.INSTALLATION, Cinder.VOLUME_KEY, Cinder.KEPT_KEY)));
    }

    private Optional<Cinder.Detail> read(Operation operation, VolumeJob volume) {
        String id = volume.id();
        Stream<Cinder.Detail> found = id != null
                ? cinder.byId(operation, id).stream()
                : cinder.with(operation, marks(volume)).stream().filter(each -> !isCopy(each));
        return found.filter(each -> !each.status().equals("deleted")).findFirst();
    }

    private static boolean isCopy(Cinder.Detail volume) {
        return !volume.id().equals(volume.metadata().getOrDefault(Cinder.VOLUME_KEY, volume.id()));
    }

    private static Map<String, String> marks(VolumeJob volume) {
        return Map.of(Marks.INSTALLATION, volume.installation(), Cinder.KEPT_KEY, volume.token());
    }

    private static Disk disk(Cinder.Detail volume) {
        List<String> holders = volume.attachments().stream()
                .map(each -> requireNonNullElse(each.serverId(), "(outside Nova)"))
                .distinct()
                .toList();
        String status = volume.status();
        // One that failed to grow has all its data, so it is not broken. Cinder refuses the next growth, and says why.
        boolean settled = status.equals(holders.isEmpty() ? "available" : "in-use") || status.equals("error_extending");
        Condition unsettled = status.startsWith("error") ? Condition.BROKEN : Condition.BUSY;
        return new Disk(volume.id(), volume.size(), settled ? Condition.SETTLED : unsettled, holders, status);
    }
}
