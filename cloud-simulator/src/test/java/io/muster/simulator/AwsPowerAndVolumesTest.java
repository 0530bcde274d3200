package io.muster.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import io.muster.simulator.aws.control.AwsAct;
import io.muster.simulator.aws.control.AwsLedger;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import org.junit.jupiter.api.Test;

class AwsPowerAndVolumesTest extends AwsFixture {
    private static final String CREATE = "CreateVolume&AvailabilityZone=us-east-1a&Size=10";

    @Test
    void anInstanceTakesOnlyTheCallsThatItsStateAllows() {
        String id = build("");
        String named = "Instances&InstanceId.1=" + id;

        cloud.perform(new AwsAct.StopInstance(id));
        assertThat(ec2("Start" + named).error()).isEqualTo("400 IncorrectInstanceState");
        pass(500);
        assertThat(ec2("Reboot" + named).error()).isEqualTo("400 IncorrectState");
        assertThat(ec2("Stop" + named).all("name")).containsExactly("stopped", "stopped");
        cloud.perform(new AwsAct.StartInstance(id));
        assertThat(ec2("Stop" + named).error()).isEqualTo("400 IncorrectInstanceState");
        pass(1000);

        assertThat(cloud.ledger().instances().get(0).state()).isEqualTo("running");
    }

    @Test
    void anAttachNeedsAnAvailableVolumeInTheSameZoneAndAFreeDevice() {
        String near = build("&Placement.AvailabilityZone=us-east-1a");
        String far = build("&Placement.AvailabilityZone=us-east-1b");
        String attach = "AttachVolume&VolumeId=" + ec2(CREATE).first("volumeId") + "&InstanceId=";

        assertThat(ec2(attach + near + "&Device=/dev/sdf").error()).isEqualTo("400 IncorrectState");
        pass(300);
        assertThat(ec2(attach + far + "&Device=/dev/sdf").error()).isEqualTo("400 InvalidVolume.ZoneMismatch");
        assertThat(ec2(attach + near + "&Device=/dev/sda").first("Message")).endsWith("already in use");
        assertThat(ec2(attach + near + "&Device=/dev/sdf").first("status")).isEqualTo("attaching");
        assertThat(ec2(attach + near + "&Device=/dev/sdg").error()).isEqualTo("400 VolumeInUse");
    }

    @Test
    void aVolumeGrowsFourTimesADayAndARestartForgetsNeitherThatNorItsToken() throws Exception {
        String id = ec2(CREATE + "&ClientToken=t").first("volumeId");
        for (int size = 11; size <= 14; size++) {
            pass(2000);
            ec2("ModifyVolume&VolumeId=" + id + "&Size=" + size);
        }

        stop();
        start();
        pass(2000);

        assertThat(cloud.ledger().volumes().get(0).sizeGb()).isEqualTo(14);
        assertThat(ec2("ModifyVolume&VolumeId=" + id + "&Size=15").error())
                .isEqualTo("400 VolumeModificationRateExceeded");
        assertThat(ec2(CREATE + "&ClientToken=t").first("volumeId")).isEqualTo(id);
        assertThat(ec2(CREATE + "0&ClientToken=t").error()).isEqualTo("400 IdempotentParameterMismatch");
    }

    @Test
    void aSubnetThatTheFirstReleaseStoredGivesAddressesOnLoopback() throws Exception {
        stop();
        Files.copy(
                Path.of("../system-tests/golden/0.1.0/aws.journal"),
                directory.resolve("aws.journal"),
                StandardCopyOption.REPLACE_EXISTING);
        start();

        Answer described = describe(build(""));

        assertThat(described.first("privateIpAddress")).startsWith("127.20.");
        assertThat(described.first("ipAddress")).startsWith("127.21.");
    }

    @Test
    void somebodyElsesInstanceHasADataVolumeOnlyIfTheActNamesOne() throws Exception {
        for (String more : List.of("", ", \"dataVolumeGb\": 50")) {
            String act = "{\"type\": \"AddInstance\", \"tags\": {}" + more + "}";
            HTTP.send(
                    HttpRequest.newBuilder(simulator.controlUrl().resolve("/aws/acts"))
                            .POST(HttpRequest.BodyPublishers.ofString(act))
                            .build(),
                    HttpResponse.BodyHandlers.discarding());
        }

        assertThat(cloud.ledger().volumes())
                .extracting(AwsLedger.VolumeEntry::sizeGb)
                .containsExactly(8, 8, 50);
    }
}
