package io.muster.clouds.aws;

import static org.assertj.core.api.Assertions.assertThat;

import io.muster.provisioning.cloud.BulkRemoval;
import io.muster.provisioning.cloud.Job;
import io.muster.simulator.aws.control.AwsAct;
import io.muster.simulator.aws.control.AwsLedger;
import io.muster.simulator.aws.control.AwsSettings;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What many instances have in common: their quota, and the request that ends them. */
class AwsFleetTest extends AwsFixture {
    private static final Set<String> RESOURCES =
            Set.of("standard vcpus", "standard spot vcpus", "g vcpus", "gp3 storage");

    @Test
    void theRoomIsTheLimitLessTheVcpusOfWhatRunsWhoeverMadeIt() {
        control().set(AwsSettings.VCPUS, 10);
        control().set(AwsSettings.SPOT_VCPUS, 4);
        control().set(AwsSettings.GPU_VCPUS, 0);
        running(job("image: base, size: m5.xlarge"));
        running(job("image: base, size: t3.small, aws: {spot: true}"));
        control().perform(new AwsAct.StopInstance(running(job()).instanceId()));
        removeFully(running(job()));
        control().perform(new AwsAct.AddInstance(Map.of(), 0));
        letTimePass();

        assertThat(cloud.headroom(RESOURCES))
                .isEqualTo(Map.of("standard vcpus", 4L, "standard spot vcpus", 2L, "g vcpus", 0L));
        control().set(AwsSettings.VCPUS, 12);
        assertThat(cloud.headroom(RESOURCES)).containsEntry("standard vcpus", 6L);
    }

    @Test
    void aPolicyThatKeepsTheLimitsBackGivesNoFiguresAndIsSeldomAskedAgain() {
        control().set(AwsSettings.QUOTAS_READABLE, false);
        assertThat(cloud.headroom(RESOURCES)).isEmpty();
        control().set(AwsSettings.QUOTAS_READABLE, true);

        assertThat(callsDuring(() -> assertThat(cloud.headroom(RESOURCES)).isEmpty()))
                .isEmpty();
        clock.advance(Duration.ofMinutes(10));
        assertThat(cloud.headroom(RESOURCES)).hasSize(3);
    }

    @ParameterizedTest
    @CsvSource({
        "us-east-1, https://servicequotas.us-east-1.amazonaws.com",
        "cn-north-1, https://servicequotas.cn-north-1.amazonaws.com.cn"
    })
    void theLimitsAreReadInTheAccountsRegion(String region, String address) {
        assertThat(new Endpoints(region, null, null, null, null, false, false).ofQuotas())
                .hasToString(address);
    }

    @Test
    void aFleetIsEndedByOneRequest() {
        List<BulkRemoval.Target> targets =
                targets(Stream.generate(() -> running(job())).limit(5).toList());

        assertThat(callsDuring(() -> leftBy(cloud.bulkRemoval().orElseThrow().begin(targets), targets)))
                .isEqualTo(Map.of("ec2.DescribeInstances", 1L, "ec2.TerminateInstances", 1L));
        letTimePass();
        assertThat(control().ledger().instances()).isEmpty();
    }

    @Test
    void aProtectedInstanceFailsAloneAndTheRestOfItsFleetEnds() {
        List<Job> jobs = Stream.generate(() -> running(job())).limit(3).toList();
        Job guarded = jobs.get(0);
        control().perform(new AwsAct.ProtectInstance(guarded.instanceId(), true));

        BulkRemoval.Remover remover = cloud.bulkRemoval().orElseThrow().begin(targets(jobs));

        assertThat(failureOf(() -> leftBy(remover, targets(List.of(guarded))))
                        .error()
                        .code())
                .isEqualTo("OperationNotPermitted");
        assertThat(leftBy(remover, targets(jobs.subList(1, 3)))).hasSize(2);
        letTimePass();
        assertThat(control().ledger().instances())
                .extracting(AwsLedger.InstanceEntry::id)
                .containsExactly(guarded.instanceId());
    }
}
