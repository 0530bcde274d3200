package io.muster.simulator;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.muster.simulator.aws.control.AwsAct;
import io.muster.simulator.aws.control.AwsLedger;
import io.muster.simulator.aws.control.AwsSettings;
import io.muster.simulator.aws.control.AwsSettings.Death;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AwsInstancesTest extends AwsFixture {
    private static final String TAGGED =
            "&TagSpecification.1.ResourceType=instance&TagSpecification.1.Tag.1.Key=team&TagSpecification.1.Tag.1.Value=";
    private static final String BY_TEAM = "DescribeInstances&Filter.1.Name=tag:team&Filter.1.Value.1=";

    @Test
    void anInstanceIsUnknownAtFirstAndListedForAnHourAfterItsEnd() {
        String id = run("").first("instanceId");
        assertThat(describe(id).error()).isEqualTo("400 InvalidInstanceID.NotFound");
        assertThat(ec2("TerminateInstances&InstanceId.1=" + id).error()).isEqualTo("400 InvalidInstanceID.NotFound");
        pass(300);
        assertThat(describe(id).first("name")).isEqualTo("pending");
        pass(700);
        assertThat(describe(id).first("name")).isEqualTo("running");

        assertThat(ec2("TerminateInstances&InstanceId.1=" + id).all("name"))
                .containsExactly("shutting-down", "running");
        pass(500 + 3_599_000);
        assertThat(ec2("TerminateInstances&InstanceId.1=" + id).all("name")).containsOnly("terminated");
        assertThat(describe(id).all("privateIpAddress")).isEmpty();
        assertThat(cloud.ledger().nothingLeft()).isTrue();
        pass(1000);
        assertThat(describe(id).error()).isEqualTo("400 InvalidInstanceID.NotFound");
    }

    @Test
    void aClientTokenCountsOnlyWithinAZoneAndForTheSameRequest() {
        String request = "&ClientToken=t&Placement.AvailabilityZone=us-east-1a";
        String id = build(request);

        assertThat(run(request).first("instanceId")).isEqualTo(id);
        assertThat(run(request + "&KeyName=ops").error()).isEqualTo("400 IdempotentParameterMismatch");
        assertThat(run(request.replace("1a", "1b")).first("instanceId")).isNotEqualTo(id);
        ec2("TerminateInstances&InstanceId.1=" + id);
        pass(500);
        assertThat(run(request).error()).isEqualTo("400 IdempotentInstanceTerminated");
        assertThat(cloud.ledger().launched()).isEqualTo(2);
    }

    @ParameterizedTest
    @CsvSource({
        "UNSEEN, terminated",
        "PENDING, pending shutting-down terminated",
        "RUNNING, pending running shutting-down terminated"
    })
    void aLaunchOverTheStorageQuotaIsAcceptedAndDiesWithoutVolumes(Death death, String shown) {
        cloud.set(AwsSettings.storage("gp3"), 7);
        cloud.set(AwsSettings.DEATHS, List.of(death));
        String id = run("").first("instanceId");

        Set<String> states = new LinkedHashSet<>();
        for (int i = 0; i < 15; i++) {
            states.addAll(describe(id).all("name"));
            assertThat(cloud.ledger().volumes()).isEmpty();
            pass(250);
        }

        assertThat(String.join(" ", states)).isEqualTo(shown);
        assertThat(describe(id).all("code")).contains("Server.InternalError");
        assertThat(describe(id).first("message")).startsWith("Client.VolumeLimitExceeded");
    }

    @Test
    void aVolumeThatWasNotToBeDeletedOutlivesItsInstance() {
        String id = build("&BlockDeviceMapping.1.DeviceName=/dev/sdf&BlockDeviceMapping.1.Ebs.VolumeSize=50");
        ec2("TerminateInstances&InstanceId.1=" + id);
        pass(500);

        assertThat(cloud.ledger().volumes())
                .extracting(AwsLedger.VolumeEntry::device)
                .containsExactly("/dev/sdf");
    }

    @Test
    void aPageCanBeEmptyAndNotTheLast() {
        String id = build(TAGGED + "shop");
        run(TAGGED + "shop");
        cloud.set(AwsSettings.PAGE_SIZE, 1);

        Answer first = ec2(BY_TEAM + "shop&MaxResults=5");
        Answer second = ec2(BY_TEAM + "shop&MaxResults=5&NextToken=" + first.first("nextToken"));

        assertThat(first.all("instanceId")).isEmpty();
        assertThat(second.all("instanceId")).containsExactly(id);
        assertThat(second.all("nextToken")).isEmpty();
    }

    @Test
    void filtersHeedCaseAndWildcardsAndTakeTwoHundredValues() {
        String shop = build(TAGGED + "shop");
        String star = build(TAGGED + "sh*");
        String values = IntStream.rangeClosed(2, 200)
                .mapToObj(n -> "&Filter.1.Value." + n + "=x" + n)
                .collect(joining());

        assertThat(ec2(BY_TEAM + "Shop").all("instanceId")).isEmpty();
        assertThat(ec2(BY_TEAM + "s?*").all("instanceId")).containsExactly(star, shop);
        assertThat(ec2(BY_TEAM + "sh%5C*").all("instanceId")).containsExactly(star);
        assertThat(ec2(BY_TEAM + "shop" + values).all("instanceId")).containsExactly(shop);
        assertThat(ec2(BY_TEAM + "shop" + values + "&Filter.1.Value.201=y").error())
                .isEqualTo("400 FilterLimitExceeded");
    }

    @Test
    void oneUnknownIdStopsATerminateAndAProtectedOneSparesItsZone() {
        String guarded = build("&Placement.AvailabilityZone=us-east-1a");
        String other = build("&Placement.AvailabilityZone=us-east-1b");
        cloud.perform(new AwsAct.ProtectInstance(guarded, true));

        assertThat(ec2("TerminateInstances&InstanceId.1=" + other + "&InstanceId.2=i-01234567")
                        .status())
                .isEqualTo(400);
        assertThat(describe(other).first("name")).isEqualTo("running");
        assertThat(ec2("TerminateInstances&InstanceId.1=" + other + "&InstanceId.2=" + guarded)
                        .error())
                .isEqualTo("400 OperationNotPermitted");
        assertThat(cloud.ledger().instances())
                .extracting(AwsLedger.InstanceEntry::state)
                .containsExactly("running", "shutting-down");
    }

    @Test
    void aRestartKeepsInstancesTheirTokensAndTheirFutures() throws Exception {
        String id = run("&ClientToken=t").first("instanceId");
        AwsLedger before = cloud.ledger();
        stop();
        start();

        assertThat(cloud.ledger()).isEqualTo(before);
        assertThat(build("&ClientToken=t")).isEqualTo(id);
        assertThat(describe(id).first("name")).isEqualTo("running");
    }
}
