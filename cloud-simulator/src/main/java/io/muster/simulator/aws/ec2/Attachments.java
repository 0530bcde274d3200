package io.muster.simulator.aws.ec2;

import static java.util.Objects.requireNonNull;

import io.muster.simulator.aws.control.AwsSettings;
import io.muster.simulator.aws.ec2.Catalog.Subnet;
import io.muster.simulator.cloud.Site;
import io.muster.simulator.http.Refusal;
import io.muster.simulator.store.Index;
import io.muster.simulator.store.Sum;
import io.muster.simulator.store.Table;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Volumes and network interfaces. Those that were not to be deleted with their instance outlive it, and hold quota. */
public final class Attachments {
    /** AWS keeps the first four addresses of a subnet. */
    private static final int FIRST_HOST = 4;

    /** On loopback, as the public ones are, so that a client which connects to an instance stays on this host. */
    static final String PRIVATE_PREFIX = "127.20";

    private static final String PUBLIC_PREFIX = "127.21";

    record Nic(
            String id,
            String subnet,
            String address,
            @Nullable String publicAddress,
            Map<String, String> tags,
            @Nullable String instanceId) {
        Nic reachedAt(@Nullable String other) {
            return new Nic(id, subnet, address, other, tags, instanceId);
        }
    }

    final Table<Volume> volumes;
    final Table<Nic> nics;

    private final Site site;
    private final Index<String, Volume> volumesByInstance;
    private final Map<String, Sum<Volume>> storage = new HashMap<>();
    private final Index<String, Nic> nicsByInstance;
    private final Index<String, Nic> nicsBySubnet;
    private final Index<String, Nic> nicsByAddress;
    private final Index<Instant, Volume> agenda;

    public Attachments(Site site) {
        this.site = site;
        volumes = site.store().table("volumes", Volume.class);
        volumesByInstance = volumes.index(volume -> Stream.ofNullable(volume.instanceId()));
        AwsSettings.VOLUME_TYPES.forEach(type ->
                storage.put(type, volumes.sum(volume -> gigabytes(volume.disk(), type))));
        nics = site.store().table("interfaces", Nic.class);
        nicsByInstance = nics.index(nic -> Stream.ofNullable(nic.instanceId()));
        nicsBySubnet = nics.index(nic -> Stream.of(nic.subnet()));
        nicsByAddress = nics.index(nic -> Stream.of(nic.address()));
        agenda = volumes.index(volume -> Stream.ofNullable(volume.change()).map(Volume.Change::ends));
    }

    public void advanceTo(Instant now) {
        agenda.drainUpTo(now, volume -> {
            if (requireNonNull(volume.change()).step() == Volume.Step.DELETE) {
                volumes.remove(volume.id());
            } else {
                save(volume.undergoing(null));
            }
        });
    }

    public String setDeleteOnTermination(String volumeId, boolean delete) {
        Volume volume = volume(volumeId);
        save(volume.with(volume.disk().attachedAs(volume.disk().device(), delete)));
        return volumeId;
    }

    Volume volume(String id) {
        return volumes.find(id)
                .orElseThrow(
                        () -> new Refusal(400, "InvalidVolume.NotFound", "The volume '" + id + "' does not exist."));
    }

    Nic nic(String id) {
        return nics.find(id)
                .orElseThrow(() -> new Refusal(
                        400,
                        "InvalidNetworkInterfaceID.NotFound",
                        "The networkInterface ID '" + id + "' does not exist"));
    }

    Refusal storageLimit(String volumeType) {
        return new Refusal(
                400,
                "VolumeLimitExceeded",
                "You have exceeded your maximum " + volumeType + " storage limit of "
                        + site.settings().get(AwsSettings.storage(volumeType)) / 1024
                        + " TiB in this region. Please contact AWS Support to request an Elastic Block Store service limit increase.");
    }

    /** A volume type whose quota has no room for these disks. */
    Optional<String> overQuota(List<Disk> disks) {
        return disks.stream()
                .map(Disk::type)
                .filter(type -> site.settings()
                        .exceeds(
                                AwsSettings.storage(type),
                                requireNonNull(storage.get(type)).total()
                                        + disks.stream()
                                                .mapToLong(disk -> gigabytes(disk, type))
                                                .sum()))
                .findFirst();
    }

    int freeAddresses(Subnet subnet) {
        return Math.min(subnet.addresses() - nicsBySubnet.count(subnet.id()), Catalog.MOST_ADDRESSES - nics.size());
    }

    List<Volume> volumesOf(Instance instance) {
        return volumesByInstance.get(instance.id());
    }

    Optional<Nic> nicOf(Instance instance) {
        return nicsByInstance.get(instance.id()).stream().findFirst();
    }

    void addVolumes(Instance instance, Map<String, String> tags) {
        instance.order()
                .disks()
                .forEach(disk -> save(new Volume(Ids.fresh(site, "vol"), disk, tags, instance.id(), null, null, null)));
    }

    /** The subnet must have a free address. */
    void addNic(Instance instance, Map<String, String> tags) {
        Subnet subnet = instance.order().subnet();
        String address;
        do {
            address = address(
                    PRIVATE_PREFIX,
                    FIRST_HOST + site.counters().increment("privateAddresses") % Catalog.MOST_ADDRESSES);
        } while (nicsByAddress.count(address) > 0);

        save(new Nic(Ids.fresh(site, "eni"), subnet.id(), address, newPublicAddress(instance), tags, instance.id()));
    }

    /** A stopped instance has no public address, and each start gives it another. */
    void setPublicAddress(Instance instance, boolean started) {
        nicOf(instance).ifPresent(nic -> save(nic.reachedAt(started ? newPublicAddress(instance) : null)));
    }

    void release(Instance instance) {
        for (Volume volume : volumesOf(instance)) {
            if (volume.disk().deleteOnTermination()) {
                volumes.remove(volume.id());
            } else {
                save(volume.heldBy(null, instance.order().subnet().zone()));
            }
        }
        nicOf(instance).ifPresent(nic -> {
            if (instance.order().deleteInterface()) {
                nics.remove(nic.id());
            } else {
                save(new Nic(nic.id(), nic.subnet(), nic.address(), null, nic.tags(), null));
            }
        });
    }

    void save(Volume volume) {
        volumes.put(volume.id(), volume);
    }

    void save(Nic nic) {
        nics.put(nic.id(), nic);
    }

    private @Nullable String newPublicAddress(Instance instance) {
        return instance.order().publicIp()
                ? address(PUBLIC_PREFIX, site.counters().increment("publicAddresses"))
                : null;
    }

    private static long gigabytes(Disk disk, String type) {
        return disk.type().equals(type) ? disk.sizeGb() : 0;
    }

    private static String address(String prefix, long host) {
        return prefix + "." + (host >> 8 & 0xff) + "." + (host & 0xff);
    }
}
