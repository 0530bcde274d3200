package io.muster.simulator.aws.ec2;

import static java.util.Objects.requireNonNull;

import io.muster.simulator.aws.control.AwsSettings;
import io.muster.simulator.aws.ec2.Catalog.Subnet;
import io.muster.simulator.cloud.Site;
import io.muster.simulator.store.Index;
import io.muster.simulator.store.Sum;
import io.muster.simulator.store.Table;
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

    record Volume(
            String id,
            Disk disk,
            Map<String, String> tags,
            @Nullable String instanceId) {}

    record Nic(
            String id,
            String subnet,
            String address,
            @Nullable String publicAddress,
            Map<String, String> tags,
            @Nullable String instanceId) {}

    final Table<Volume> volumes;
    final Table<Nic> nics;

    private final Site site;
    private final Index<String, Volume> volumesByInstance;
    private final Map<String, Sum<Volume>> storage = new HashMap<>();
    private final Index<String, Nic> nicsByInstance;
    private final Index<String, Nic> nicsBySubnet;
    private final Index<String, Nic> nicsByAddress;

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
        return subnet.addresses() - nicsBySubnet.count(subnet.id());
    }

    List<Volume> volumesOf(Instance instance) {
        return volumesByInstance.get(instance.id());
    }

    Optional<Nic> nicOf(Instance instance) {
        return nicsByInstance.get(instance.id()).stream().findFirst();
    }

    void addVolumes(Instance instance, Map<String, String> tags) {
        instance.order().disks().forEach(disk -> save(new Volume(Ids.fresh(site, "vol"), disk, tags, instance.id())));
    }

    /** The subnet must have a free address. */
    void addNic(Instance instance, Map<String, String> tags) {
        Subnet subnet = instance.order().subnet();
        String address;
        do {
            address =
                    address(subnet.prefix(), FIRST_HOST + site.counters().increment(subnet.id()) % subnet.addresses());
        } while (nicsByAddress.count(address) > 0);
        String publicAddress =
                instance.order().publicIp() ? address("198.18", site.counters().increment("publicAddresses")) : null;
        save(new Nic(Ids.fresh(site, "eni"), subnet.id(), address, publicAddress, tags, instance.id()));
    }

    void release(Instance instance) {
        for (Volume volume : volumesOf(instance)) {
            if (volume.disk().deleteOnTermination()) {
                volumes.remove(volume.id());
            } else {
                save(new Volume(volume.id(), volume.disk(), volume.tags(), null));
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

    private static long gigabytes(Disk disk, String type) {
        return disk.type().equals(type) ? disk.sizeGb() : 0;
    }

    private static String address(String prefix, long host) {
        return prefix + "." + (host >> 8 & 0xff) + "." + (host & 0xff);
    }
}
