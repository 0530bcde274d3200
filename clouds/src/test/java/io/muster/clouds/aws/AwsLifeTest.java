package io.muster.clouds.aws;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.muster.clouds.common.VirtualLifeContract;
import io.muster.core.diagnosis.Category;
import io.muster.core.diagnosis.Finding;
import io.muster.core.diagnosis.Operation;
import io.muster.core.event.DeleteReason;
import io.muster.core.event.Instance;
import io.muster.core.event.Outcome;
import io.muster.core.event.Traits;
import io.muster.core.spec.CloudKind;
import io.muster.core.spec.PowerAction;
import io.muster.provisioning.cloud.Adjustments;
import io.muster.provisioning.cloud.Adoption;
import io.muster.provisioning.cloud.CloudException;
import io.muster.provisioning.cloud.Job;
import io.muster.provisioning.cloud.Sighting;
import io.muster.provisioning.cloud.Sighting.Condition;
import io.muster.provisioning.cloud.VolumeJob;
import io.muster.simulator.aws.Aws;
import io.muster.simulator.aws.control.AwsAct;
import io.muster.simulator.aws.control.AwsLedger;
import io.muster.simulator.aws.control.AwsLedger.InstanceEntry;
import io.muster.simulator.aws.control.AwsLedger.VolumeEntry;
import io.muster.simulator.aws.control.AwsSettings;
import io.muster.simulator.control.CloudControl;
import io.muster.simulator.control.Effect;
import io.muster.simulator.control.Fault;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class AwsLifeTest extends VirtualLifeContract {
    private static final String PLAIN = AwsFixture.PLAIN;

    @BeforeEach
    void bePrompt() {
        AwsFixture.makePrompt(control());
    }

    @Override
    protected CloudKind kind() {
        return new CloudKind("aws");
    }

    @Override
    protected String plainMachine() {
        return PLAIN;
    }

    @Override
    protected CloudControl<AwsLedger, AwsAct> control() {
        return simulator.control(Aws.KIND);
    }

    @Override
    protected List<String> instanceIds() {
        return control().ledger().instances().stream().map(InstanceEntry::id).toList();
    }

    @Override
    protected boolean runs(String instanceId) {
        return entry(instanceId).state().equals("running");
    }

    @Override
    protected String foreignInstance() {
        return control().perform(new AwsAct.AddInstance(Map.of("owner", "finance")));
    }

    @Override
    protected String marksOf(String instanceId) {
        AwsLedger ledger = control().ledger();
        return List.of(
                        entry(instanceId).tags(),
                        ledger.volumes().stream()
                                .filter(volume -> instanceId.equals(volume.instanceId()))
                                .map(VolumeEntry::tags)
                                .toList(),
                        ledger.interfaces().stream()
                                .filter(nic -> instanceId.equals(nic.instanceId()))
                                .map(AwsLedger.InterfaceEntry::tags)
                                .toList())
                .toString();
    }

    @Override
    protected List<Integer> dataVolumeSizes() {
        return control().ledger().volumes().stream()
                .filter(volume -> !volume.device().equals("/dev/xvda"))
                .map(VolumeEntry::sizeGb)
                .toList();
    }

    @Override
    protected String createVolumeCall() {
        return "ec2.CreateVolume";
    }

    @Test
    void aStartMeetsCapacityAndQuotaAsALaunchDoesAndThenGetsAnotherPublicAddress() {
        Job job = provisioned(job());
        Instance before = finish(job);
        send(job, PowerAction.STOP);

        control().set(AwsSettings.FULL_TYPES, List.of("t3.small"));
        CloudException full = failureOf(() -> send(job, PowerAction.START));
        control().set(AwsSettings.FULL_TYPES, List.of());
        control().set(AwsSettings.VCPUS, 1);
        CloudException overQuota = failureOf(() -> send(job, PowerAction.START));
        control().set(AwsSettings.VCPUS, 2);
        send(job, PowerAction.START);

        assertThat(List.of(full, overQuota))
                .extracting(
                        this::categoryOf,
                        CloudException::outcome,
                        failure -> failure.error().operation())
                .containsExactly(
                        tuple(Category.CAPACITY, Outcome.NONE, Operation.CREATE),
                        tuple(Category.QUOTA, Outcome.NONE, Operation.CREATE));
        Instance after = listed(job).instance();
        assertThat(after.privateAddress()).isEqualTo(before.privateAddress()).startsWith("127.20.");
        assertThat(after.publicAddress()).isNotEqualTo(before.publicAddress()).startsWith("127.21.");
        assertThat(after.hostname()).startsWith("ip-127-20-");
        assertThat(after)
                .isEqualTo(adoption().inspect(job.instanceId()).orElseThrow().instance());
    }

    @Test
    void aStartThatFailsLaterHasAFaultAndAPlainStopHasNone() {
        Job job = provisioned(job());
        send(job, PowerAction.STOP);
        assertThat(power().read(job).orElseThrow().fault()).isNull();

        control()
                .inject(Fault.once(
                        "ec2.StartInstances",
                        new Effect.FailBuild("Server.InsufficientInstanceCapacity: Insufficient capacity.")));
        send(job, PowerAction.START);

        Sighting failed = power().read(job).orElseThrow();
        assertThat(failed.condition()).isEqualTo(Condition.STOPPED);
        assertThat(diagnosis(failed.fault()).category()).isEqualTo(Category.CAPACITY);
    }

    @Test
    void aSpotInstanceRebootsAndDoesNotStop() {
        Job job = provisioned(job(PLAIN + ", aws: {spot: true}"));

        send(job, PowerAction.REBOOT);

        assertThat(diagnosis(failureOf(() -> send(job, PowerAction.STOP)).error())
                        .rule())
                .isEqualTo("aws.cannot-be-stopped");
        assertThat(entry(job.instanceId()).reboots()).isEqualTo(1);
    }

    @Test
    void theAttemptThatLaunchedAnInstanceCannotTouchItOnceAnotherHasAdoptedIt() {
        Job unanswered = job();
        Job former = provisioned(unanswered);
        Job owner = adopting(former.instanceId());
        adoption().mark(owner);

        for (Job stale : List.of(unanswered, former)) {
            assertThat(cloud.find(stale)).isEmpty();
            assertThat(remove(stale)).isFalse();
            failureOf(() -> cloud.relabel(stale, Map.of(), Map.of("a", "b")));
        }

        assertThat(runs(owner.instanceId())).isTrue();
        assertThat(entry(owner.instanceId()).clientToken()).isEqualTo(former.token());
        adoption().unmark(owner);
        assertThat(marksOf(owner.instanceId())).doesNotContain("muster");
        assertThat(cloud.find(unanswered)).isEmpty();
        assertThat(adoption().all()).extracting(Adoption.Candidate::token).containsExactly("");
    }

    @Test
    void anAdoptionThatEndsBeforeItsMarkLeavesAStrayAsItWas() {
        String id = provisioned(job()).instanceId();
        String before = marksOf(id);

        assertThat(adoption().unmark(adopting(id))).isTrue();

        assertThat(marksOf(id)).isEqualTo(before).contains(INSTALLATION);
    }

    @Test
    void aCloneOfAnAdoptedInstanceIsNotItsTwin() {
        Job job = adopting(foreignInstance());
        adoption().mark(job);

        String clone =
                control().perform(new AwsAct.AddInstance(entry(job.instanceId()).tags()));

        assertThat(cloud.list(INSTALLATION, Set.of()))
                .extracting(each -> each.instance().id(), Sighting::token)
                .containsExactlyInAnyOrder(tuple(job.instanceId(), job.token()), tuple(clone, ""));
    }

    @Test
    void anAdoptedInstanceKeepsItsNameAndItsDataVolumeOutlivesADestroy() {
        String id = control().perform(new AwsAct.AddInstance(Map.of("Name", "ledger"), 50));
        Job job = adopting(id);

        adoption().mark(job);
        cloud.relabel(job, Map.of(), Map.of("tier", "db"));

        assertThat(entry(id).tags()).containsEntry("Name", "ledger").containsEntry("tier", "db");
        assertThat(adoption().inspect(id).orElseThrow().traits().disks())
                .extracting(Traits.Disk::sizeGb, Traits.Disk::root, Traits.Disk::goesWithInstance)
                .containsExactly(tuple(8, true, true), tuple(50, false, false));
        removeFully(job);
        assertThat(control().ledger().volumes())
                .extracting(VolumeEntry::sizeGb, VolumeEntry::tags)
                .containsExactly(tuple(50, Map.of()));
    }

    @Test
    void neitherAMemberOfAnAutoScalingGroupNorAPatternIsAdopted() {
        String id = control().perform(new AwsAct.AddInstance(Map.of("aws:autoscaling:groupName", "web")));

        assertThat(failureOf(() -> adoption().inspect(id))).hasMessageContaining("Auto Scaling group `web`");
        assertThat(adoption().all()).isEmpty();
        assertThat(adoption().inspect("i-*")).isEmpty();
    }

    @Test
    void aKeptVolumeThatSomebodySetToGoWithItsInstanceStopsADestroy() {
        Job job = provisioned(job());
        VolumeJob volume = attached(job);
        control().perform(new AwsAct.SetDeleteOnTermination(volume.id(), true));

        assertThat(failureOf(() -> remove(job)).error().code()).isEqualTo(Finding.IN_THE_WAY.code());

        control().perform(new AwsAct.SetDeleteOnTermination(volume.id(), false));
        removeFully(job);
        assertThat(dataVolumeSizes()).containsExactly(20);
    }

    @Test
    void aDestroyNeedsNoPermissionThatTheFirstReleasesPolicyLacks() {
        Job job = provisioned(job());
        control().perform(new AwsAct.SetDeleteOnTermination(attached(job).id(), true));
        control()
                .inject(
                        Fault.always(
                                "ec2.DescribeTags",
                                new Effect.Answer(
                                        403,
                                        "<Response><Errors><Error><Code>UnauthorizedOperation</Code><Message>No.</Message></Error></Errors></Response>")));

        removeFully(job);

        assertThat(instanceIds()).isEmpty();
    }

    @Test
    void aKeptVolumeIsMadeOnceTakesAFreeDeviceAndIsNotDeletedWhileAttached() {
        Job job = provisioned(job("image: keepsake, size: t3.small, volumes: [{sizeGb: 5}]"));
        VolumeJob volume = attached(job);

        assertThat(volumes().create(volume.withId(null))).isEqualTo(volume.id());
        assertThat(categoryOf(failureOf(() -> volumes().delete(volume, warrant(DeleteReason.DESTROY_VOLUME)))))
                .isEqualTo(Category.CONFLICT);
        assertThat(control().ledger().volumes())
                .extracting(VolumeEntry::device)
                .containsExactly("/dev/sda1", "/dev/sdf", "/dev/sdg", "/dev/sdh");
    }

    @Test
    void aKeptVolumeOverTheQuotaIsRefusedWithItsType() {
        Job job = provisioned(job());
        control().set(AwsSettings.storage("gp3"), 10);

        CloudException failure = failureOf(() -> attached(job));

        assertThat(failure.outcome()).isEqualTo(Outcome.NONE);
        assertThat(diagnosis(failure.error()).limit().resource()).isEqualTo("gp3 storage");
    }

    @Test
    void aGrowthThatIsUnderWayIsNotAskedForAgain() {
        VolumeJob volume = attached(provisioned(job())).withSize(30);

        volumes().grow(volume);
        volumes().grow(volume);

        assertThat(control().calls("ec2.ModifyVolume")).isEqualTo(1);
        assertThat(categoryOf(failureOf(() -> volumes().grow(volume.withSize(40)))))
                .isEqualTo(Category.CONFLICT);
    }

    @Test
    void securityGroupsAreThoseOfTheInstancesOwnVpcAndNoneMeansItsDefault() {
        String keys = PLAIN + ", zone: us-east-1b, network: private";
        Job job = provisioned(job(keys));
        Job inWeb = job.withSpec(spec(keys + ", securityGroups: [web]"));
        Adjustments adjustments = cloud.adjustments().orElseThrow();

        assertThat(adjustments.setSecurityGroups(inWeb)).isTrue();
        assertThat(adjustments.setSecurityGroups(inWeb)).isTrue();
        assertThat(entry(job.instanceId()).securityGroups()).containsExactly("web");
        adjustments.setSecurityGroups(job);

        assertThat(entry(job.instanceId()).securityGroups()).containsExactly("default");
        assertThat(control().calls("ec2.ModifyNetworkInterfaceAttribute")).isEqualTo(2);
    }

    @Test
    void anInstanceThatCannotGiveItsLatestOutputGivesTheSavedOne() {
        assertThat(cloud.console().orElseThrow().read(provisioned(job("image: base, size: m4.large"))))
                .endsWith("login: ");
    }

    @Test
    void theSamplePolicyNamesEveryActionThatAMachinesLifeNeeds() throws IOException {
        String policy = Files.readString(Path.of("../examples/permissions/aws.json"));
        control().perform(new AwsAct.PutParameter("/image", job().launch().imageId()));
        Job job = running(
                job(
                        "image: 'resolve:ssm:/image', size: {cores: 2, memoryGb: 4}, zone: us-east-1a, network: private, securityGroups: [web], sshKey: ops, aws: {instanceProfile: web}"));
        cloud.nameChecks(job.spec(), job.launch().placement()).forEach(Runnable::run);
        cloud.relabel(job, Map.of("a", "b"), Map.of());
        List.of(PowerAction.REBOOT, PowerAction.STOP, PowerAction.START).forEach(action -> send(job, action));
        cloud.console().orElseThrow().read(job);
        cloud.headroom(job.launch().demand().keySet());
        cloud.adjustments().orElseThrow().setSecurityGroups(job.withSpec(spec(PLAIN)));
        VolumeJob volume = attached(job);
        volumes().grow(volume.withSize(30));
        Job adopted = adopting(job.instanceId());
        adoption().mark(adopted);
        removeFully(adopted);
        volumes().delete(volume, warrant(DeleteReason.DESTROY_VOLUME));

        // Anybody may ask STS who they are.
        assertThat(control().calls().keySet())
                .hasSizeGreaterThan(24)
                .filteredOn(call -> !call.startsWith("sts."))
                .allMatch(call -> policy.contains('"' + call.replace('.', ':') + '"'));
    }

    private InstanceEntry entry(String id) {
        return control().ledger().instances().stream()
                .filter(instance -> instance.id().equals(id))
                .findFirst()
                .orElseThrow();
    }
}
