package io.muster.provisioner.plan;

import io.muster.core.spec.CloudKind;
import io.muster.provisioner.cloud.Job;
import io.muster.simulator.aws.Aws;
import io.muster.simulator.aws.control.AwsAct;
import io.muster.simulator.aws.control.AwsLedger;
import io.muster.simulator.aws.iam.User;
import io.muster.simulator.control.CloudControl;
import org.junit.jupiter.api.Test;

class AwsPlanTest extends PlanContract {
    @Override
    protected CloudKind kind() {
        return CloudKind.AWS;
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
    void deleteImage(Job job) {
        control().perform(new AwsAct.DeregisterImage(job.launch().imageId()));
    }

    @Override
    void deleteInstance(Job job) {
        control()
                .perform(new AwsAct.TerminateInstance(
                        job.instanceId(), "Client.UserInitiatedShutdown: User initiated shutdown"));
    }

    @Override
    void changePassword() {
        control().perform(new AwsAct.SetKeyActive(User.ADMIN.keyId(), false));
    }

    @Test
    void aMissingSizeOrSubnetIsNamed() {
        assertMissing("size: t3.smal", "t3.smal");
        assertMissing("network: privat", "privat");
    }
}
