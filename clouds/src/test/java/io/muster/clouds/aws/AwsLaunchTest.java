package io.muster.clouds.aws;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.muster.core.diagnosis.Category;
import io.muster.core.diagnosis.Limit;
import io.muster.core.event.Instance;
import io.muster.core.event.Launch;
import io.muster.core.event.Outcome;
import io.muster.core.json.Json;
import io.muster.core.spec.MachineSpec;
import io.muster.core.spec.Volume;
import io.muster.provisioning.cloud.CloudException;
import io.muster.provisioning.cloud.Job;
import io.muster.provisioning.cloud.Permit;
import io.muster.provisioning.cloud.Sighting;
import io.muster.simulator.aws.control.AwsAct;
import io.muster.simulator.aws.control.AwsLedger;
import io.muster.simulator.aws.control.AwsLedger.VolumeEntry;
import io.muster.simulator.aws.control.AwsSettings;
import io.muster.simulator.control.Effect;
import io.muster.simulator.control.Fault;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AwsLaunchTest extends AwsFixture {
    private static final String EVERYTHING = """
            image: keepsake, size: m5.large, zone: us-east-1b, network: private, securityGroups: [web, default], sshKey: ops,
            diskGb: 40, diskType: gp3, volumes: [{sizeGb: 500, type: st1}, {sizeGb: 7}], publicIp: true,
            userData: "#cloud-config é", labels: {team: "a <&> b", tier: web}, aws: {instanceProfile: web, spot: true}""";

    @Test
    void everyFleetKeyReachesTheCloudAndNothingOutlivesTheInstance() {
        Job job = running(job(EVERYTHING));

        assertThat(finish(job).publicAddress())
                .isEqualTo(control().ledger().interfaces().get(0).publicAddress())
                .isNotNull();
        Map<String, String> tags = Map.of(
                "Name",
                job.name(),
                "team",
                "a <&> b",
                "tier",
                "web",
                Tags.INSTALLATION,
                INSTALLATION,
                Tags.TOKEN,
                job.token());
        assertThat(onlyInstance())
                .isEqualTo(new AwsLedger.InstanceEntry(
                        job.instanceId(),
                        "running",
                        null,
                        tags,
                        job.token(),
                        "m5.large",
                        job.launch().imageId(),
                        "us-east-1b",
                        "private",
                        List.of("web", "default"),
                        "ops",
                        "arn:aws:iam::111122223333:instance-profile/web",
                        "#cloud-config é",
                        true,
                        0));
        assertThat(control().ledger().volumes())
                .extracting(VolumeEntry::device, VolumeEntry::sizeGb, VolumeEntry::type, VolumeEntry::tags)
                .containsExactly(
                        tuple("/dev/sda1", 40, "gp3", tags),
                        tuple("/dev/sdf", 20, "gp2", tags),
                        tuple("/dev/sdg", 500, "st1", tags),
                        tuple("/dev/sdh", 7, "gp3", tags));
        assertThat(control().ledger().interfaces().get(0).tags()).isEqualTo(tags);
        removeFully(job);
        assertThat(control().ledger().nothingLeft()).isTrue();
    }

    @Test
    void aReplayAfterARestartAndANewerImageMakesNothingNew() {
        Job job = job(EVERYTHING);
        control().inject(Fault.once(RUN, new Effect.LoseReply()));
        failureOf(() -> cloud.create(job));
        control().perform(new AwsAct.AddImage("keepsake", AwsSettings.ACCOUNT));
        connect(Permit.CALL_TIMEOUT);
        Job reread = new Job(
                job.installation(),
                job.token(),
                job.name(),
                Json.read(Json.write(job.spec()), MachineSpec.class),
                Json.read(Json.write(job.launch()), Launch.class),
                null,
                job.secrets());

        assertThat(cloud.create(reread).id()).isEqualTo(onlyInstance().id());
    }

    @Test
    void aReplayWhoseInstanceHasEndedDoesNotClaimThatNothingWasMade() {
        Job job = running(job());
        removeFully(job);

        assertThat(failureOf(() -> cloud.create(job)).outcome()).isEqualTo(Outcome.UNKNOWN);
    }

    @ParameterizedTest
    @CsvSource({
        "'', true",
        "', publicIp: false', false",
        "', network: private', false",
        "', network: private, publicIp: true', true"
    })
    void thePublicAddressIsLeftToTheSubnetUnlessTheSpecSays(String keys, boolean isPublic) {
        Instance instance = finish(running(job(PLAIN + ", zone: us-east-1c, securityGroups: web" + keys)));

        assertThat(instance.publicAddress() != null).isEqualTo(isPublic);
        assertThat(instance.zone()).isEqualTo("us-east-1c");
    }

    @Test
    void aNameMeansTheAccountsOwnNewestImageThatTheTypeCanBoot() {
        String own = control().perform(new AwsAct.AddImage("base", AwsSettings.ACCOUNT));
        String anybodys = control().perform(new AwsAct.AddImage("base", "999999999999"));

        assertThat(job().launch().imageId()).isEqualTo(own);
        assertThat(job(PLAIN + ", aws: {imageOwner: 999999999999}").launch().imageId())
                .isEqualTo(anybodys);
        assertThat(job("size: t3.small, image: " + anybodys).launch().imageId()).isEqualTo(anybodys);
        assertThat(job("size: t4g.small, image: 'base*'").launch().imageId())
                .isEqualTo(control().ledger().images().get(1).id());
        failureOf(() -> job("size: t3.small, aws: {imageOwner: self}, image: " + anybodys));
    }

    @Test
    void aFleetCostsOneLookupOfEachName() {
        Stream.generate(() -> job(EVERYTHING))
                .limit(20)
                .forEach(job -> assertThat(job.launch().ids()).isNotEmpty());

        assertThat(control().calls())
                .containsOnly(
                        Map.entry("sts.GetCallerIdentity", 1L),
                        Map.entry("ec2.DescribeInstanceTypes", 1L),
                        Map.entry("ec2.DescribeImages", 1L),
                        Map.entry("ec2.DescribeSubnets", 1L),
                        Map.entry("ec2.DescribeSecurityGroups", 2L));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            image: nope                             | MISSING  | set `aws.imageOwner`
            image: base-arm                         | MISSING  | no x86_64 image
            size: t9.huge                           | MISSING  | do not exist
            network: 'priv*'                        | MISSING  | no subnet
            network: private                        | INVALID  | no `zone` picks one
            network: edge, zone: us-east-1b         | CAPACITY | is not in zone us-east-1b
            securityGroups: db                      | MISSING  | no security group
            sshKey: nobody                          | MISSING  | key pair
            zone: us-east-1z                        | MISSING  | Invalid availability zone
            diskGb: 4                               | INVALID  | smaller than snapshot
            aws: {instanceProfile: db}              | MISSING  | Invalid IAM Instance Profile
            size: g4dn.xlarge, zone: us-east-1c     | CAPACITY | not supported in your requested
            network: edge                           | CAPACITY | not enough free addresses
            zone: us-east-1b                        | CAPACITY | do not have sufficient t3.small capacity
            zone: us-east-1c, aws: {spot: true}     | CAPACITY | no Spot capacity
            """)
    void aRefusalNamesItsCauseAndIsKnownToHaveMadeNothing(String keys, Category category, String words) {
        control().perform(new AwsAct.AddSubnet("edge", "us-east-1a", 0));
        control().set(AwsSettings.FULL_ZONES, List.of("us-east-1b"));
        control().set(AwsSettings.FULL_SPOT_ZONES, List.of("us-east-1c"));

        CloudException failure = failureOf(() -> cloud.create(job("<<: {" + PLAIN + "}, " + keys)));

        assertThat(failure.error().message()).contains(words);
        assertThat(categoryOf(failure)).isEqualTo(category);
        assertThat(failure.outcome()).isEqualTo(Outcome.NONE);
        assertThat(control().calls(RUN)).isLessThanOrEqualTo(1);
    }

    @Test
    void aThrottledLaunchMadeNothingAndIsNotSentAgain() {
        control().set(AwsSettings.RATE_LIMIT_PERCENT, 20);
        created(job());

        CloudException failure = failureOf(() -> cloud.create(job()));

        assertThat(categoryOf(failure)).isEqualTo(Category.THROTTLED);
        assertThat(failure.outcome()).isEqualTo(Outcome.NONE);
        assertThat(failure.error().requestId()).isNotBlank();
        assertThat(control().calls(RUN)).isEqualTo(2);
    }

    @Test
    void aServerFaultLeavesTheOutcomeUnknownAndItsEchoOfUserDataIsMasked() {
        String encoded = Base64.getEncoder().encodeToString("a very private script".getBytes(UTF_8));
        control()
                .inject(Fault.once(
                        RUN,
                        new Effect.Answer(
                                500,
                                "<Response><Errors><Error><Code>InternalError</Code><Message>Choked on " + encoded
                                        + "</Message></Error></Errors></Response>")));

        CloudException failure = failureOf(() -> cloud.create(job(PLAIN + ", userData: a very private script")));

        assertThat(failure.outcome()).isEqualTo(Outcome.UNKNOWN);
        assertThat(failure.error().message()).isEqualTo("Choked on (secret)");
    }

    @Test
    void demandIsStatedByQuotaFamilyAndVolumeType() {
        assertThat(job(EVERYTHING).launch().demand())
                .isEqualTo(Map.of(
                        "standard spot vcpus",
                        2L,
                        "gp2 storage",
                        20L,
                        "gp3 storage",
                        47L,
                        "st1 storage",
                        500L,
                        "gp2+gp3+st1 storage",
                        567L,
                        "m5.large instances",
                        1L,
                        "interfaces",
                        1L));
    }

    @ParameterizedTest
    @CsvSource({
        "g5g.xlarge, g",
        "vt1.3xlarge, g",
        "inf2.xlarge, inf",
        "i4i.large, standard",
        "trn1.2xlarge, trn",
        "u-6tb1.metal, high-memory",
        "d3.xlarge, standard"
    })
    void aTypesFamilyIsReadFromAllItsLetters(String type, String family) {
        assertThat(Demand.of(type, 4, false, List.of(new Volume(8, null)))).containsEntry(family + " vcpus", 4L);
    }

    @Test
    void aRefusalForStorageNamesAResourceOfTheDemand() {
        control().set(AwsSettings.storage("st1"), 100);
        control().set(AwsSettings.DEATHS, List.of(AwsSettings.Death.REFUSED));
        Job job = job(EVERYTHING);

        Limit limit = diagnosis(failureOf(() -> cloud.create(job)).error()).limit();

        assertThat(job.launch().demand()).containsEntry(limit.resource(), 500L);
    }

    @Test
    void aLockedDownAccountRefusesAPlainLaunchAndTakesOneThatAsksForImdsv2AndEncryption() {
        control().set(AwsSettings.REQUIRED, List.of(AwsSettings.IMDSV2, AwsSettings.ENCRYPTION));

        for (String lacking : List.of("imdsv2: true", "encrypted: true")) {
            assertThat(diagnosis(failureOf(() -> created(job(PLAIN + ", aws: {" + lacking + "}")))
                                    .error())
                            .advice())
                    .contains("aws.imdsv2");
        }
        finish(
                running(
                        job(
                                "image: keepsake, size: t3.small, volumes: [{sizeGb: 5}], aws: {imdsv2: true, metadataHops: 2, kmsKey: alias/disks}")));

        assertThat(control().ledger().volumes())
                .extracting(AwsLedger.VolumeEntry::kmsKey)
                .hasSize(3)
                .containsOnly("alias/disks");
    }

    @Test
    void aLargeCloudConfigArrivesWhole() {
        String config = "#cloud-config\npackages:\n" + "- a-package\n".repeat(2000);

        created(job(PLAIN + ", userData: \"" + config.replace("\n", "\\n") + "\""));

        assertThat(onlyInstance().userData()).isEqualTo(config);
    }

    @Test
    void anInstanceWithoutIpv4HasItsIpv6Address() {
        control().perform(new AwsAct.AddIpv6Subnet("six", "us-east-1a"));

        assertThat(finish(running(job(PLAIN + ", network: six"))).privateAddress())
                .startsWith("::ffff:127.20.");
    }

    @Test
    void aSpotInstanceThatDoesNotShowItsClientTokenIsStillFoundAfterALostReply() {
        control().set(AwsSettings.TOKEN_HIDDEN, List.of("spot"));
        Job job = job(PLAIN + ", aws: {spot: true}");
        cloud.create(job);

        assertThat(cloud.list(INSTALLATION, Set.of()))
                .extracting(Sighting::token)
                .containsExactly(job.token());
        removeFully(job);
        assertThat(control().ledger().nothingLeft()).isTrue();
    }
}
