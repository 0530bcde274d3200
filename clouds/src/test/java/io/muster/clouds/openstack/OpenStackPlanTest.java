package io.muster.clouds.openstack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.muster.clouds.common.PlanContract;
import io.muster.core.api.Plan;
import io.muster.core.api.Plan.Action;
import io.muster.core.event.Warning;
import io.muster.core.spec.CloudKind;
import io.muster.provisioning.cloud.Job;
import io.muster.simulator.control.CloudControl;
import io.muster.simulator.control.Effect;
import io.muster.simulator.control.Fault;
import io.muster.simulator.openstack.control.OpenStackAct;
import io.muster.simulator.openstack.control.OpenStackLedger;
import io.muster.simulator.openstack.control.OpenStackSettings;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class OpenStackPlanTest extends PlanContract {
    @Override
    protected CloudKind kind() {
        return new CloudKind("openstack");
    }

    @Override
    protected String plainMachine() {
        return "image: base, size: small, network: private";
    }

    @Override
    protected CloudControl<OpenStackLedger, OpenStackAct> control() {
        return simulator.openStack();
    }

    @Override
    protected void deleteImage(Job job) {
        control().perform(new OpenStackAct.DeleteImage(job.launch().imageId()));
    }

    @Override
    protected void deleteInstance(Job job) {
        control().perform(new OpenStackAct.VanishServer(job.instanceId()));
    }

    @Override
    protected void changePassword() {
        control().set(OpenStackSettings.PASSWORD, "another");
    }

    @Test
    void aMissingSizeOrNetworkIsNamed() {
        assertMissing("size: smal", "smal");
        assertMissing("network: privat", "privat");
    }

    @Test
    void aFallbackThatDoesNotExistIsAWarning() {
        Plan.Entry machine = only(plan(entry("web", "size: [small, tiny]")));

        assertThat(machine.action()).isEqualTo(Action.CREATE);
        assertThat(machine.warnings())
                .singleElement()
                .satisfies(warning -> assertThat(warning.message()).contains("tiny"));
    }

    @Test
    void machinesTakeASmallerSizeAndThenWaitAsTheQuotaRunsOut() {
        control().set(OpenStackSettings.CORES, 5);

        Plan plan = plan(entry("web", "count: 5, size: [medium, small]"));

        assertThat(plan.machines())
                .extracting(machine -> machine.action().id() + " " + machine.size())
                .containsExactly("create medium", "create medium", "create small", "wait medium", "wait medium");
        assertThat(plan.shortfalls()).containsExactly(new Plan.Shortfall("sim-openstack", "cores", 9, 5));
    }

    @Test
    void aReplaceMakesRoomForItself() {
        provision();
        control().set(OpenStackSettings.INSTANCES, 1);

        Plan plan = replacing(Set.of("web-1"), entry("web", 2));

        assertThat(plan.machines())
                .extracting(Plan.Entry::action, Plan.Entry::outcome)
                .containsExactly(tuple(Action.REPLACE, Action.CREATE), tuple(Action.WAIT, Action.WAIT));
    }

    @Test
    void manyRunningMachinesCostOneListAndAFewReadsForThoseThatAreGone() {
        List<Job> jobs = Stream.generate(this::provision).limit(60).toList();
        plan(entry("web", 60));
        assertThat(calls).as("a list and an image").isEqualTo(2);

        jobs.stream().skip(1).forEach(this::deleteInstance);
        control().perform(new OpenStackAct.SetServerStatus(jobs.get(0).instanceId(), "SHUTOFF"));
        Plan plan = plan(entry("web", 60));

        assertThat(calls).isEqualTo(22);
        assertThat(plan.machines().get(0).warnings()).extracting(Warning::kind).containsExactly(Warning.NOT_RUNNING);
        assertThat(plan.machines().subList(1, 60)).allMatch(machine -> machine.action() == Action.FAIL);
    }

    @Test
    void aSlowServiceCostsOnlyTheMachinesThatNeedIt() {
        provision();
        plan(entry("web", 2));
        control().inject(Fault.always("neutron.*", new Effect.DelayReply(Duration.ofSeconds(10))));
        limitTimeTo(Duration.ofSeconds(3));

        Plan plan = plan(entry("web", 2));

        assertThat(plan.machines().get(0).warnings()).isEmpty();
        assertThat(plan.machines().get(1).warnings())
                .singleElement()
                .satisfies(warning -> assertThat(warning.message()).contains("too slow"));
    }

    @Test
    void aThrottledAccountIsLeftAlone() {
        plan(entry("web", 1));
        control().inject(Fault.always("*", new Effect.Answer(429, "{}")));

        Plan plan = plan(IntStream.range(1, 100)
                .mapToObj(size -> entry("m" + size, "size: s" + size))
                .toArray(String[]::new));

        assertThat(calls).as("those that were under way together").isBetween(1L, 4L);
        assertThat(plan.machines())
                .allMatch(machine ->
                        machine.action() == Action.CREATE && machine.warnings().size() == 1);
    }

    @Test
    void namesThatOnlyACreateWouldCheckAreCheckedToo() {
        assertFine("zone: az1, sshKey: ops, securityGroups: [web], diskGb: 10, diskType: ssd");
        assertMissing("securityGroups: [wbe]", "wbe");
        assertMissing("volumes: [{sizeGb: 1, type: sdd}]", "sdd");
        assertMissing("volumes: [{name: data, sizeGb: 1, type: sdd, keep: true}]", "sdd");
        assertMissing("sshKey: opps", "opps");
        assertMissing("zone: az9", "az9");
    }

    @Test
    void aMistypedZoneBesideAGoodOneIsAWarning() {
        Plan.Entry machine = only(plan(entry("web", "zone: [az9, az2]")));

        assertThat(machine).returns(Action.CREATE, Plan.Entry::action).returns("az2", Plan.Entry::zone);
        assertThat(machine.warnings())
                .singleElement()
                .matches(warning -> warning.message().contains("az9"));
    }

    @Test
    void coresAndMemoryArePlannedAsTheSmallestFlavorThatFits() {
        assertThat(only(plan(entry("web", "size: {cores: 2, memoryGb: 4}"))))
                .returns(Action.CREATE, Plan.Entry::action)
                .returns("medium", Plan.Entry::size);
        assertMissing("size: {cores: 64}", "64 cores");
    }

    @Test
    void anAdoptionNeedsNoImageOrSizeAndIsRefusedForAnotherInstallationsServer() {
        String free = control().perform(new OpenStackAct.LaunchServer("free", List.of(), 10));
        String taken = control()
                .perform(new OpenStackAct.LaunchServer("taken", List.of(Marks.installationTag("other")), null));

        assertThat(adoptionOf(free)).returns(Action.ADOPT, Plan.Entry::action).returns("small", Plan.Entry::size);
        assertThat(adoptionOf(taken).error().message()).contains("another installation");
        assertThat(adoptionOf("absent").error().message()).contains("no instance");
    }

    private Plan.Entry adoptionOf(String id) {
        return only(plan("{name: legacy, account: " + account() + ", adopt: '" + id + "'}"));
    }

    @Test
    void everyMistakeIsNamedAtOnce() {
        assertAllMissing(
                "size: smal, image: bse, network: privat, zone: az9, sshKey: opps, securityGroups: [wbe], diskGb: 10, diskType: sdd",
                "`smal`",
                "bse",
                "`privat`",
                "az9",
                "opps",
                "wbe",
                "sdd");
    }
}
