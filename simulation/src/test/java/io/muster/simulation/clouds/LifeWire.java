package io.muster.simulation.clouds;

import io.muster.core.lifecycle.Warrant;
import io.muster.core.spec.MachineSpec;
import io.muster.core.spec.PowerAction;
import io.muster.core.spec.Volume;
import io.muster.provisioning.cloud.Adjustments;
import io.muster.provisioning.cloud.Adoption;
import io.muster.provisioning.cloud.Job;
import io.muster.provisioning.cloud.KeptVolumes;
import io.muster.provisioning.cloud.PowerControl;
import io.muster.provisioning.cloud.Sighting;
import io.muster.provisioning.cloud.SizeCatalog;
import io.muster.provisioning.cloud.VolumeJob;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The optional abilities of a project, over the same unreliable {@link Wire}. */
record LifeWire(Wire wire, Project project) implements PowerControl, SizeCatalog, Adjustments, KeptVolumes, Adoption {

    @Override
    public void send(Job job, PowerAction action, Sighting seen) {
        Call call = Call.valueOf(action.name());
        if (action == PowerAction.REBOOT) {
            // A proxy that doubled it would reboot twice, and no client can help that.
            wire.writeAtOnce(call, () -> project.running.power(job, call));
        } else {
            wire.write(call, "power of " + job.token(), () -> project.running.power(job, call));
        }
    }

    @Override
    public Optional<Sighting> read(Job job) {
        return wire.read(Call.FIND, () -> project.running.read(job));
    }

    @Override
    public List<String> fitting(MachineSpec spec) {
        return wire.read(
                Call.SIZES,
                () -> Stream.of("small", "medium", "large")
                        .filter(size -> Project.CORES.get(size)
                                >= spec.choices().hardware().cores())
                        .toList());
    }

    @Override
    public boolean setSecurityGroups(Job job) {
        return wire.writeAtOnce(
                Call.ADJUST,
                () -> project.running.adjust(
                        job,
                        instance -> instance.securityGroups = job.spec().build().securityGroups()));
    }

    @Override
    public boolean growVolumes(Job job, List<Volume> before) {
        return wire.writeAtOnce(
                Call.ADJUST,
                () -> project.running.adjust(
                        job,
                        instance -> instance.volumeSizes = job.spec().build().volumes().stream()
                                .map(Volume::sizeGb)
                                .toList()));
    }

    @Override
    public String create(VolumeJob volume) {
        return wire.write(Call.CREATE_VOLUME, volume.token(), () -> project.volumes.create(volume));
    }

    @Override
    public Optional<Disk> find(VolumeJob volume) {
        return wire.read(Call.FIND_VOLUME, () -> project.volumes.find(volume));
    }

    @Override
    public void attach(Job job, VolumeJob volume) {
        wire.write(Call.CHANGE_VOLUME, "attach of " + volume.id(), project.volumes.attachment(job, volume));
    }

    @Override
    public void grow(VolumeJob volume) {
        wire.write(Call.CHANGE_VOLUME, "growth of " + volume.id(), () -> project.volumes.grow(volume));
    }

    @Override
    public void delete(VolumeJob volume, Warrant warrant) {
        wire.write(Call.DELETE_VOLUME, volume.token(), () -> project.volumes.delete(volume));
    }

    @Override
    public void unmark(VolumeJob volume) {
        wire.writeAtOnce(Call.MARK, () -> project.volumes.unmark(volume));
    }

    @Override
    public boolean unmark(Job job) {
        return wire.writeAtOnce(Call.MARK, () -> project.running.unmark(job));
    }

    @Override
    public List<Candidate> all() {
        return wire.read(Call.INSPECT, project.running::all);
    }

    @Override
    public Optional<Found> inspect(String id) {
        return wire.read(Call.INSPECT, () -> project.running.inspect(id));
    }

    @Override
    public void mark(Job job) {
        wire.writeAtOnce(Call.MARK, () -> project.running.mark(job));
    }
}
