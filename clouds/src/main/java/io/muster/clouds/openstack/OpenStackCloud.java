package io.muster.clouds.openstack;

import static java.util.Objects.requireNonNull;

import io.muster.clouds.common.calls.HttpCalls;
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
import io.muster.provisioning.cloud.Permit;
import io.muster.provisioning.cloud.PowerControl;
import io.muster.provisioning.cloud.SerialConsole;
import io.muster.provisioning.cloud.Sighting;
import io.muster.provisioning.cloud.SizeCatalog;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One project in one region of an OpenStack. */
final class OpenStackCloud implements Cloud {
    private final HttpCalls http;
    private final Keystone keystone;
    private final Servers servers;
    private final Images images;
    private final Ports ports;
    private final FloatingIps floatingIps;
    private final Volumes volumes;
    private final Resolver resolver;
    private final Sightings sightings;
    private final Removal removal;
    private final BulkRemoval bulkRemoval;
    private final Quotas quotas;
    private final NameChecks names;
    private final PowerControl power;
    private final Adjustments adjustments;
    private final KeptVolumes keptVolumes;
    private final Adoption adoption;
    private final SerialConsole console;

    OpenStackCloud(OpenStackConnector account, Permit permit) {
        InstantSource clock = account.calls().clock();
        http = new HttpCalls(account.calls(), permit, Refusals::read);
        keystone = new Keystone(account, http);
        Api unversionedNova = new Api(Service.NOVA, keystone, http);
        Microversions versions = new Microversions(unversionedNova, clock);
        Api nova = unversionedNova.dressedBy(versions::stamp);
        Api neutron = new Api(Service.NEUTRON, keystone, http);
        Api cinder = new Api(Service.CINDER, keystone, http);
        servers = new Servers(nova, versions);
        images = new Images(new Api(Service.GLANCE, keystone, http), clock);
        ports = new Ports(neutron);
        floatingIps = new FloatingIps(neutron);
        Cinder storage = new Cinder(cinder, clock);
        Flavors flavors = new Flavors(nova, clock);
        Networks networks = new Networks(neutron, clock);
        volumes = new Volumes(storage);
        resolver = new Resolver(images, flavors, networks, versions, cinder);
        sightings = new Sightings(servers, account.stopBy(), clock);
        removal = new Removal(servers, ports, floatingIps, volumes, clock);
        bulkRemoval = new ServerBulkRemoval(servers, removal, clock);
        quotas = new Quotas(nova, neutron, cinder);
        names = new NameChecks(nova, cinder, clock);
        power = new ServerPower(nova, sightings, account.stopBy());
        adjustments = new ServerAdjustments(servers, networks, ports, volumes, storage);
        keptVolumes = new KeptCinderVolumes(storage, servers);
        Inspector inspector = new Inspector(
                keystone, nova, servers, flavors, images, networks, ports, storage, Inspector.Listed.NONE);
        adoption = new ServerAdoption(servers, inspector, ports, floatingIps, volumes);
        console = new ServerConsole(nova);
    }

    @Override
    public String identity() {
        return keystone.identity();
    }

    @Override
    public void distrustSession(Instant failedAt) {
        keystone.distrust(session -> session.openedAt().isBefore(failedAt));
    }

    @Override
    public Launch resolve(MachineSpec spec, Placement placement) {
        return resolver.resolve(identity(), spec, placement);
    }

    @Override
    public List<Runnable> nameChecks(MachineSpec spec, Placement placement) {
        return Stream.concat(resolver.checks(spec.build(), placement).stream(), names.of(spec, placement).stream())
                .toList();
    }

    @Override
    public void forgetLookups() {
        names.forget();
        resolver.forget();
    }

    @Override
    public Instance create(Job job) {
        // Opened first, so that a secret under the wrong key stops the create before anything is made.
        List<String> secrets = job.userDataToConceal();
        String subnetId = Ids.of(job.launch()).subnet();
        String portId = null;
        try {
            portId = subnetId == null ? null : ports.create(job, subnetId);
            return Instance.of(servers.create(NewServer.of(job, portId), secrets));
        } catch (CloudException e) {
            resolver.learnFrom(e.error());
            // The port that was made for a refused server is left to a removal.
            throw portId != null && e.outcome() == Outcome.NONE ? new CloudException(e.error(), Outcome.EXISTS) : e;
        }
    }

    @Override
    public List<Sighting> list(String installation, Set<String> tokens) {
        return sightings.list(installation, tokens);
    }

    @Override
    public Optional<Sighting> find(Job job) {
        return sightings.find(job);
    }

    @Override
    public Optional<Instance> finish(Job job, Sighting sighting) {
        Instance instance = sighting.instance();
        if (job.launch().adopted()) {
            return Optional.of(instance);
        }
        String privateAddress = instance.privateAddress();
        if (privateAddress == null) {
            // Nova's copy of the addresses can lag behind the status.
            return Optional.empty();
        }
        if (!Volumes.madeFor(job).isEmpty()) {
            Optional<Server> server = servers.byId(Operation.CONFIGURE, instance.id());
            if (server.isEmpty()) {
                return Optional.empty();
            }
            volumes.mark(job, server.get());
        }
        Ids ids = Ids.of(job.launch());
        String pool = ids.floatingNetwork();
        if (pool == null && sighting.addresses().size() <= 1) {
            return Optional.of(instance);
        }
        // Nova lists addresses by the names of networks, and not by subnet, so only Neutron can say which is meant.
        return ports.plugOf(instance.id(), ids, privateAddress)
                .map(plug -> addressed(
                        instance,
                        plug.address(),
                        pool == null ? instance.publicAddress() : floatingIps.attach(Marks.of(job), pool, plug)));
    }

    @Override
    public void relabel(Job job, Map<String, String> before, Map<String, String> after) {
        servers.relabel(requireNonNull(job.instanceId()), before, after);
    }

    @Override
    public Optional<Leftovers> leftovers() {
        return Optional.of(removal::leftovers);
    }

    @Override
    public boolean remove(Job job, Warrant warrant) {
        return removal.remove(job, warrant);
    }

    @Override
    public Optional<BulkRemoval> bulkRemoval() {
        return Optional.of(bulkRemoval);
    }

    @Override
    public void discard(Sighting sighting, Warrant warrant) {
        servers.delete(sighting.instance().id());
    }

    @Override
    public boolean hasImage(String imageId) {
        return images.exists(imageId);
    }

    @Override
    public Map<String, Long> headroom(Set<String> resources) {
        return quotas.headroom(resources);
    }

    @Override
    public Optional<PowerControl> power() {
        return Optional.of(power);
    }

    @Override
    public Optional<SizeCatalog> sizes() {
        return Optional.of(resolver::fittingSizes);
    }

    @Override
    public Optional<Adjustments> adjustments() {
        return Optional.of(adjustments);
    }

    @Override
    public Optional<KeptVolumes> keptVolumes() {
        return Optional.of(keptVolumes);
    }

    @Override
    public Optional<Adoption> adoption() {
        return Optional.of(adoption);
    }

    @Override
    public Optional<SerialConsole> console() {
        return Optional.of(console);
    }

    @Override
    public void close() {
        http.close();
    }

    /** As later lists will show it, with a new floating IP among all its addresses. */
    private static Instance addressed(Instance instance, String privateAddress, @Nullable String publicAddress) {
        List<String> all = instance.at(privateAddress, publicAddress).allAddresses();
        return new Instance(
                instance.id(),
                instance.state(),
                instance.zone(),
                privateAddress,
                publicAddress,
                instance.hostname(),
                all);
    }
}
