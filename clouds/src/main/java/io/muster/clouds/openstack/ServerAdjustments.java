package io.muster.clouds.openstack;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import io.muster.core.diagnosis.Finding;
import io.muster.core.diagnosis.Operation;
import io.muster.core.spec.Volume;
import io.muster.provisioning.cloud.Adjustments;
import io.muster.provisioning.cloud.CloudException;
import io.muster.provisioning.cloud.Job;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Changes a server's security groups, and grows the volumes that it was made with. */
record ServerAdjustments(Servers servers, Networks networks, Ports ports, Volumes volumes, Cinder cinder)
        implements Adjustments {

    /** Each port's are set in one call, so the server is never without a group or with both sets. */
    @Override
    public boolean setSecurityGroups(Job job) {
        List<String> listed = job.spec().build().securityGroups();
        List<Ports.Port> all = ports.of(
                Operation.CONFIGURE,
                requireNonNull(job.instanceId()),
                Ids.of(job.launch()).network());
        List<Ports.Port> secured = all.stream().filter(Ports.Port::takesGroups).toList();
        Set<String> wanted = (listed.isEmpty() ? List.of("default") : listed)
                .stream().map(networks::securityGroupId).collect(toSet());
        boolean done = !all.isEmpty();
        // If groups are listed and no port takes any, Neutron's refusal says so.
        for (Ports.Port port : secured.isEmpty() && !listed.isEmpty() ? all : secured) {
            done &= port.groupIds().equals(wanted)
                    || ports.setGroups(port, wanted).groupIds().equals(wanted);
        }
        return done;
    }

    /** Sizes cannot tell the volumes apart once some have grown, so their devices do. */
    @Override
    public boolean growVolumes(Job job, List<Volume> before) {
        String serverId = requireNonNull(job.instanceId());
        List<Volume> wanted = Volumes.madeFor(job);
        List<Cinder.Detail> marked = volumes.marked(Operation.CONFIGURE, Marks.of(job));
        List<Cinder.Detail> attached = servers.volumeIds(Operation.CONFIGURE, serverId).stream()
                .flatMap(id -> marked.stream().filter(volume -> volume.id().equals(id)))
                .toList();
        int firstData = wanted.size() - before.size();
        if (attached.size() != wanted.size()
                || IntStream.range(0, before.size())
                        .anyMatch(i -> attached.get(firstData + i).size()
                                < before.get(i).sizeGb())) {
            throw CloudException.of(
                    Finding.NOT_FOUND,
                    Operation.CONFIGURE,
                    "Server " + serverId + " no longer has the volumes that it was made with, in their order,"
                            + " so Muster cannot tell which to grow.");
        }
        boolean done = true;
        for (int i = firstData; i < wanted.size(); i++) {
            done &= grow(attached.get(i), wanted.get(i).sizeGb());
        }
        return done;
    }

    private boolean grow(Cinder.Detail volume, int sizeGb) {
        if (volume.size() < sizeGb && !volume.status().equals("extending")) {
            cinder.grow(volume.id(), sizeGb);
        }
        return volume.size() >= sizeGb;
    }
}
