package io.muster.clouds.azure;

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
import io.muster.provisioning.cloud.Leftovers;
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

/** One resource group in one location, and the VMs that have been adopted from other groups there. */
final class AzureCloud implements Cloud {
    private final Arm arm;
    private final Images images;
    private final Resolver resolver;
    private final MachineBuilder assembly;
    private final Listing survey;
    private final Removal removal;
    private final Writes writes;
    private final Sizes sizes;

    AzureCloud(AzureConnector account, Permit permit) {
        arm = new Arm(account, permit);
        images = new Images(arm);
        sizes = new Sizes(arm);
        resolver = new Resolver(arm, images, sizes);
        writes = new Writes(arm);
        assembly = new MachineBuilder(arm, writes);
        survey = new Listing(arm, writes);
        removal = new Removal(arm, writes);
    }

    @Override
    public String identity() {
        arm.tokens().current();
        AzureConnector account = arm.account();
        return account.endpoint() + " subscription " + account.subscription() + " group " + account.resourceGroup()
                + " location " + account.location();
    }

    @Override
    public void distrustSession(Instant failedAt) {
        arm.tokens().distrust(token -> token.gotAt().isBefore(failedAt));
    }

    @Override
    public Launch resolve(MachineSpec spec, Placement placement) {
        return resolver.resolve(identity(), spec, placement);
    }

    @Override
    public List<Runnable> nameChecks(MachineSpec spec, Placement placement) {
        return resolver.checks(spec.build(), placement);
    }

    @Override
    public void forgetLookups() {
        resolver.forget();
    }

    @Override
    public Instance create(Job job) {
        return assembly.begin(job);
    }

    /** The name is the key. */
    @Override
    public boolean deduplicates() {
        return true;
    }

    @Override
    public List<Sighting> list(String installation, Set<String> tokens) {
        return survey.list(installation, tokens);
    }

    @Override
    public Optional<Sighting> find(Job job) {
        Optional<Sighting> found = assembly.find(job);
        found.ifPresent(any -> survey.include(Marks.of(arm.account(), job)));
        return found;
    }

    @Override
    public Optional<Instance> finish(Job job, Sighting sighting) {
        return assembly.advance(job, sighting);
    }

    @Override
    public void relabel(Job job, Map<String, String> before, Map<String, String> after) {
        new Labels(arm).change(job, before, after);
    }

    @Override
    public Optional<Leftovers> leftovers() {
        return Optional.of(removal::leftovers);
    }

    @Override
    public Optional<PowerControl> power() {
        return Optional.of(new VmPower(arm, writes, assembly));
    }

    @Override
    public Optional<SizeCatalog> sizes() {
        return Optional.of(new SizeChooser(sizes, images));
    }

    @Override
    public Optional<Adjustments> adjustments() {
        return Optional.of(new VmAdjustments(arm, writes, resolver));
    }

    @Override
    public Optional<KeptVolumes> keptVolumes() {
        return Optional.of(new ManagedDisks(arm, writes));
    }

    @Override
    public Optional<Adoption> adoption() {
        return Optional.of(new VmAdoption(arm, writes, survey, sizes, this::identity, Map.of()));
    }

    @Override
    public Optional<SerialConsole> console() {
        return Optional.of(new SerialLog(arm));
    }

    @Override
    public boolean remove(Job job, Warrant warrant) {
        return removal.remove(job, warrant);
    }

    @Override
    public Optional<BulkRemoval> bulkRemoval() {
        return Optional.of(new VmBulkRemoval(arm, writes, removal));
    }

    @Override
    public void discard(Sighting sighting, Warrant warrant) {
        removal.discard(sighting);
    }

    @Override
    public boolean hasImage(String imageId) {
        return images.exists(imageId);
    }

    @Override
    public Map<String, Long> headroom(Set<String> resources) {
        return new Quotas(arm).headroom(resources);
    }

    @Override
    public void close() {
        arm.close();
    }
}
