package io.muster.clouds.aws;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.muster.core.Samples;
import io.muster.core.event.Hold;
import io.muster.core.files.BadInputException;
import io.muster.core.spec.CloudKind;
import io.muster.core.spec.FleetEntries;
import io.muster.core.spec.MachineSpec;
import io.muster.core.spec.Placement;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AwsKeysTest {
    private static final String PLAIN = "image: base, size: t3.small, ";

    @Test
    void theCloudsOwnKeysAreReadAndAnOwnersLeadingZeroIsKept() {
        MachineSpec spec = read(PLAIN + "aws: {instanceProfile: web, imageOwner: 099720109477, spot: yes}");

        assertThat(spec.build().options())
                .isEqualTo(new AwsOptions("web", "099720109477", true, false, null, false, null));
    }

    @Test
    void spotAndOnDemandMachinesWaitOnDifferentCapacity() {
        Placement place = new Placement("t3.small", "us-east-1a", null);

        assertThat(Hold.capacity(read(PLAIN + "aws: {spot: true}"), place))
                .isNotEqualTo(Hold.capacity(read(PLAIN + "aws: {}"), place));
    }

    @Test
    void anInstanceProfileMayBeAnArnWithAPath() {
        String arn = "arn:aws-cn:iam::111122223333:instance-profile/shop/web";

        assertThat(read(PLAIN + "aws: {instanceProfile: '" + arn + "'}").build().options())
                .isEqualTo(new AwsOptions(arn, null, false, false, null, false, null));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            aws: {imageOwner: canonical}                                   | an account id of 12 digits
            aws: {instanceProfile: 'arn:aws:iam::111122223333:role/web'}   | an instance profile's name or ARN
            aws: {tenancy: host}                                           | unknown key
            labels: {'AWS:team': shop}                                     | no prefix aws:
            volumes: [{sizeGb: 500, type: ssd}]                            | one of gp2, gp3, sc1, st1, standard
            volumes: [{sizeGb: 100, type: st1}]                            | has 125 to 16384 GB
            volumes: [{sizeGb: 100, type: io2}]                            | needs provisioned IOPS
            diskGb: 2000, diskType: standard                               | has 1 to 1024 GB
            volumes: [{name: d, sizeGb: 100, type: st1, keep: true}]       | has 125 to 16384 GB
            volumes: [{name: d, sizeGb: 1, keep: true}], aws: {encrypted: true} | a kept volume does not go with
            adopt: 'i-*'                                                   | an instance's id on aws
            diskType: sc1                                                  | cannot boot
            sshKey: ssh-ed25519 AAAAC3Nza me                               | a key pair's name
            """)
    void whatEc2CannotHonourIsRefusedWithTheReason(String keys, String reason) {
        assertThatThrownBy(() -> read(PLAIN + keys))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(reason);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "adopt: i-0123abcd",
                "image: base, size: {cores: 2, memoryGb: 4}, volumes: [{name: d, sizeGb: 5, keep: true}]",
                PLAIN + "aws: {encrypted: true}",
                PLAIN
                        + "aws: {instanceProfile: 123, imageOwner: 099720109477, spot: true, imdsv2: true, metadataHops: 2, kmsKey: alias/disks}"
            })
    void aSpecThatIsWrittenOutIsReadAsTheSame(String keys) {
        MachineSpec spec = read(keys);

        String written = FleetEntries.of("any", spec)
                .<ObjectNode>without(List.of("name", "account"))
                .toString();

        assertThat(read(written.substring(1, written.length() - 1))).isEqualTo(spec);
        assertThat(written).doesNotContain("false");
    }

    @Test
    void onlyASpotMachineCannotBeStopped() {
        assertThat(read(PLAIN + "aws: {spot: true}").build().options().whyNotStoppable())
                .isPresent();
        assertThat(read(PLAIN + "aws: {}").build().options().whyNotStoppable()).isEmpty();
    }

    @Test
    void imageAndSizeAreRequired() {
        assertThatThrownBy(() -> read("zone: us-east-1a"))
                .hasMessageContaining("`image` is required")
                .hasMessageContaining("`size` is required");
    }

    @Test
    void userDataMayHaveSixteenKilobytesAndNoMore() {
        assertThat(read(PLAIN + "userData: " + "x".repeat(16_384)).build().userData())
                .isNotNull();
        assertThatThrownBy(() -> read(PLAIN + "userData: " + "x".repeat(16_385)))
                .hasMessageContaining("at most 16384");
    }

    private static MachineSpec read(String keys) {
        return Samples.specOn(new CloudKind("aws"), keys);
    }
}
