package io.muster.clouds.aws;

import static org.assertj.core.api.Assertions.assertThat;

import io.muster.clouds.common.PlanContract;
import io.muster.core.api.Plan;
import io.muster.core.api.Plan.Action;
import io.muster.core.event.Warning;
import io.muster.core.spec.CloudKind;
import io.muster.provisioning.cloud.Job;
import io.muster.simulator.aws.Aws;
import io.muster.simulator.aws.control.AwsAct;
import io.muster.simulator.aws.control.AwsLedger;
import io.muster.simulator.aws.iam.User;
import io.muster.simulator.control.CloudControl;
import io.muster.simulator.control.Effect;
import io.muster.simulator.control.Fault;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class AwsPlanTest extends PlanContract {
    @Override
    protected CloudKind kind() {
        return new CloudKind("aws");
    }

    @Override
    protected String plainMachine() {
        return "image: base, size: t3.small, network: private, zone: us-east-1a";
    }

    @Override
    protected CloudControl<AwsLedger, AwsAct> control() {
        return simulator.control(Aws.KIND);
    }

    @Override
    protected void deleteImage(Job job) {
        control().perform(new AwsAct.DeregisterImage(job.launch().imageId()));
    }

    @Override
    protected void deleteInstance(Job job) {
        control()
                .perform(new AwsAct.TerminateInstance(
                        job.instanceId(), "Client.UserInitiatedShutdown: User initiated shutdown"));
    }

    @Override
    protected void changePassword() {
        control().perform(new AwsAct.SetKeyActive(User.ADMIN.keyId(), false));
    }

    @Test
    void aMissingSizeOrSubnetIsNamed() {
        assertMissing("size: t3.smal", "t3.smal");
        assertMissing("network: privat", "privat");
    }

    @Test
    void namesThatOnlyALaunchWouldCheckAreCheckedToo() {
        assertFine("sshKey: ops, securityGroups: [web], aws: {instanceProfile: web}");
        assertMissing("zone: us-east-1z", "us-east-1z");
        assertMissing("network: null, zone: us-east-1z", "us-east-1z");
        assertMissing("sshKey: opps", "opps");
        assertMissing("securityGroups: [sg-0123abcd]", "sg-0123abcd");
        assertMissing("aws: {instanceProfile: wbe}", "wbe");
        assertMissing("aws: {instanceProfile: 'arn:aws:iam::123456789012:instance-profile/team/wbe'}", "team/wbe");
    }

    @Test
    void aSizeGivenByCoresAndMemoryIsCheckedWithItsImage() {
        assertFine("size: {cores: 2, memoryGb: 4}");
        assertMissing("size: {cores: 2, memoryGb: 4}, image: bse", "bse");
        assertMissing("size: {cores: 64, memoryGb: 4}", "64 cores");
    }

    @Test
    void anAdoptionNeedsOnlyTheIdOfAnInstanceThatIsFree() {
        Plan.Entry free = planToAdopt(Map.of("owner", "finance"));
        Plan.Entry scaled = planToAdopt(Map.of("aws:autoscaling:groupName", "web"));
        Plan.Entry taken = planToAdopt(Map.of(Tags.INSTALLATION, "another"));

        assertThat(free).returns(Action.ADOPT, Plan.Entry::action).returns("t3.small", Plan.Entry::size);
        assertThat(List.of(scaled, taken)).extracting(Plan.Entry::action).containsOnly(Action.FAIL);
        assertThat(scaled.error().message()).contains("Auto Scaling group `web`");
        assertThat(taken.error().message()).contains("another installation");
        assertMissing("adopt: i-0123abcd", "i-0123abcd");
    }

    @Test
    void everyMistakeIsNamedAtOnce() {
        assertAllMissing(
                "size: t3.smal, image: bse, network: privat, zone: us-east-1z, sshKey: opps, securityGroups: [wbe], aws: {instanceProfile: rol}",
                "t3.smal",
                "bse",
                "privat",
                "us-east-1z",
                "opps",
                "wbe",
                "rol");
    }

    @Test
    void aNameThatTheAccountMayNotReadIsOnlyUnchecked() {
        control()
                .inject(
                        Fault.always(
                                "iam.GetInstanceProfile",
                                new Effect.Answer(
                                        403,
                                        Map.of("Content-Type", "text/xml"),
                                        "<ErrorResponse><Error><Code>AccessDenied</Code><Message>Not allowed</Message></Error></ErrorResponse>")));

        Plan.Entry machine = only(plan(entry("web", "aws: {instanceProfile: web}")));

        assertThat(machine.action()).isEqualTo(Action.CREATE);
        assertThat(machine.warnings()).extracting(Warning::kind).containsExactly(Plan.UNCHECKED);
    }

    private Plan.Entry planToAdopt(Map<String, String> tags) {
        String id = control().perform(new AwsAct.AddInstance(tags));
        letTimePass();
        return only(plan("{name: legacy, account: sim-aws, adopt: " + id + "}"));
    }
}
