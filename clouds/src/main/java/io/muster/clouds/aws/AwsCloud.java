package io.muster.clouds.aws;

import io.muster.core.diagnosis.Operation;
import io.muster.core.event.Instance;
import io.muster.core.event.Launch;
import io.muster.core.lifecycle.Warrant;
import io.muster.core.spec.MachineSpec;
import io.muster.core.spec.Placement;
import io.muster.provisioning.cloud.Adjustments;
import io.muster.provisioning.cloud.Adoption;
import io.muster.provisioning.cloud.BulkRemoval;
import io.muster.provisioning.cloud.Cloud;
import io.muster.provisioning.cloud.Job;
import io.muster.provisioning.cloud.KeptVolumes;
import io.muster.provisioning.cloud.Permit;
import io.muster.provisioning.cloud.PowerControl;
import io.muster.provisioning.cloud.SerialConsole;
import io.muster.provisioning.cloud.Sighting;
import io.muster.provisioning.cloud.SizeCatalog;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** One AWS account in one region. A single call makes an instance with all that it has, and a single call ends it. */
final class AwsCloud implements Cloud {
    private final Api api;
    private final Catalog catalog;
    private final Instances instances;
    private final NameChecks names;
    private final Tagging tagging;
    private final Volumes volumes;
    private final Ec2KeptVolumes kept;
    private final Sizes sizes;
    private final Ec2Removal removal;
    private final VcpuQuotas quotas;

    AwsCloud(AwsConnector account, Permit permit) {
        api = new Api(account, permit);
        catalog = new Catalog(api, account.calls().clock());
        instances = new Instances(api);
        names = new NameChecks(api, catalog, account.calls().clock());
        tagging = new Tagging(api);
        volumes = new Volumes(api);
        kept = new Ec2KeptVolumes(api, instances, volumes, tagging);
        removal = new Ec2Removal(instances, kept);
        quotas = new VcpuQuotas(new ServiceQuotas(account, permit, api), instances, catalog);
        sizes = new Sizes(api, catalog, account.calls().clock());
    }

    @Override
    public String identity() {
        return api.identity();
    }

    @Override
    public void distrustSession(Instant failedAt) {
        api.distrustSession(failedAt);
    }

    @Override
    public Launch resolve(MachineSpec spec, Placement placement) {
        return new Resolver(catalog).resolve(identity(), spec, placement);
    }

    @Override
    public List<Runnable> nameChecks(MachineSpec spec, Placement placement) {
        return names.of(spec.build(), placement);
    }

    @Override
    public void forgetLookups() {
        names.forget();
        catalog.forget();
    }

    @Override
    public Instance create(Job job) {
        return instances.launch(job).summary();
    }

    @Override
    public boolean deduplicates() {
        return true;
    }

    @Override
    public List<Sighting> list(String installation, Set<String> tokens) {
        return instances.tagged(Operation.OBSERVE, installation, List.copyOf(tokens)).stream()
                .map(instance -> instance.sighting(instance.token()))
                .toList();
    }

    @Override
    public Optional<Sighting> find(Job job) {
        return instances.find(job);
    }

    /** There is nothing to add. But one that could not get its volumes may show as running for a moment before EC2 terminates it. */
    @Override
    public Optional<Instance> finish(Job job, Sighting sighting) {
        Ids ids = Ids.of(job.launch());
        return Optional.of(sighting.instance())
                .filter(instance -> sighting.condition() == Sighting.Condition.RUNNING
                        && sighting.volumes()
                                >= ids.imageDisks().size() + ids.volumeDevices().size()
                        && (instance.publicAddress() != null
                                || job.launch().adopted()
                                || !job.spec().build().wantsPublicIp()));
    }

    @Override
    public void relabel(Job job, Map<String, String> before, Map<String, String> after) {
        Ec2Instance instance = instances.required(job);
        // The volumes and the interface of an adopted instance keep the tags that their maker gave them.
        tagging.replace(
                job.launch().adopted() ? List.of(instance.id()) : instance.resourceIds(),
                Tags.of(job, before),
                Tags.of(job, after));
    }

    @Override
    public boolean remove(Job job, Warrant warrant) {
        return removal.remove(job, warrant);
    }

    @Override
    public Optional<BulkRemoval> bulkRemoval() {
        return Optional.of(removal);
    }

    @Override
    public void discard(Sighting sighting, Warrant warrant) {
        instances.terminate(sighting.instance().id());
    }

    @Override
    public boolean hasImage(String imageId) {
        return catalog.images().exists(imageId);
    }

    @Override
    public Map<String, Long> headroom(Set<String> resources) {
        return quotas.headroom(resources);
    }

    @Override
    public Optional<PowerControl> power() {
        return Optional.of(new Ec2Power(api, instances));
    }

    @Override
    public Optional<SizeCatalog> sizes() {
        return Optional.of(sizes);
    }

    @Override
    public Optional<Adjustments> adjustments() {
        return Optional.of(new Ec2Adjustments(api, catalog, instances, volumes));
    }

    @Override
    public Optional<KeptVolumes> keptVolumes() {
        return Optional.of(kept);
    }

    @Override
    public Optional<Adoption> adoption() {
        return Optional.of(new Ec2Adoption(api, catalog, instances, volumes, tagging, Ec2Adoption.Listed.NONE));
    }

    @Override
    public Optional<SerialConsole> console() {
        return Optional.of(new Ec2Console(api, instances));
    }

    @Override
    public void close() {
        quotas.limits().close();
        api.close();
    }
}
