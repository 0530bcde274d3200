package io.muster.provisioner.aws;

import static org.assertj.core.api.Assertions.assertThat;

import io.muster.provisioner.cloud.Job;
import io.muster.provisioner.cloud.Sighting;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.ec2.Ec2Client;
import software.amazon.awssdk.services.ec2.model.InstanceStateName;

/** Holds the adapter against an EC2 that others wrote. Run it with {@code -Dmuster.moto=http://127.0.0.1:PORT}. */
@EnabledIfSystemProperty(named = "muster.moto", matches = "http://(127\\.0\\.0\\.1|localhost):[0-9]+")
class MotoTest extends Ec2Account {
    private static final String IMAGE = "ami-03cf127a";

    private final String run = UUID.randomUUID().toString();

    /** A plain client, for moto's own word on what exists. */
    private Ec2Client moto;

    @BeforeEach
    void connectToMoto() throws IOException {
        String endpoint = System.getProperty("muster.moto");
        reconnect("profile: sim, endpoint: '" + endpoint + "'");
        moto = Ec2Client.builder()
                .region(Region.US_EAST_1)
                .endpointOverride(URI.create(endpoint))
                .credentialsProvider(StaticCredentialsProvider.create(AwsBasicCredentials.create("test", "test")))
                .build();
    }

    @AfterEach
    void closeTheClient() {
        moto.close();
    }

    @Test
    void twentyMachinesAreCreatedObservedAndDestroyed() {
        String vpc = moto.createVpc(request -> request.cidrBlock("10.0.0.0/16"))
                .vpc()
                .vpcId();
        String subnet = moto.createSubnet(
                        request -> request.vpcId(vpc).cidrBlock("10.0.0.0/24").availabilityZone("us-east-1b"))
                .subnet()
                .subnetId();
        moto.createTags(request -> request.resources(subnet).tags(Tags.list(Map.of("Name", run))));
        moto.createSecurityGroup(request -> request.vpcId(vpc).groupName("web").description("web"));
        String name = moto.describeImages(request -> request.imageIds(IMAGE))
                .images()
                .get(0)
                .name();
        String plain = "size: t3.small, zone: us-east-1a, securityGroups: default, image: " + IMAGE;
        String full = "size: m5.large, image: '" + name + "', aws: {imageOwner: amazon, spot: true}, network: " + run
                + ", securityGroups: web, diskGb: 40, volumes: [{sizeGb: 100}], publicIp: true, userData: hello, labels: {team: shop}";

        List<Job> jobs = IntStream.range(0, 20)
                .mapToObj(n -> created(ofThisRun(job(n % 2 == 0 ? plain : full))))
                .toList();

        assertThat(cloud.list(run, Set.of()))
                .extracting(Sighting::token)
                .containsExactlyInAnyOrderElementsOf(
                        jobs.stream().map(Job::token).toList());
        assertThat(cloud.list(run, Set.of(jobs.get(0).token(), jobs.get(1).token())))
                .hasSize(2);
        jobs.forEach(job -> assertThat(finish(job).privateAddress()).isNotBlank());
        assertThat(states()).hasSize(20).containsOnly(InstanceStateName.RUNNING);
        assertThat(volumes(Tags.INSTALLATION, run)).isEqualTo(30);
        cloud.relabel(jobs.get(1), Map.of("team", "shop"), Map.of("run", run));
        assertThat(volumes("run", run)).isEqualTo(2);
        assertThat(cloud.hasImage(IMAGE)).isTrue();

        jobs.forEach(this::removeFully);

        assertThat(states()).hasSize(20).containsOnly(InstanceStateName.TERMINATED);
        assertThat(volumes(Tags.INSTALLATION, run)).isZero();
        assertThat(cloud.list(run, Set.of())).extracting(Sighting::condition).containsOnly(Sighting.Condition.GONE);
    }

    /** moto outlives the test, so each run is an installation of its own. */
    private Job ofThisRun(Job job) {
        return new Job(run, job.token(), job.name(), job.spec(), job.launch(), null, job.secrets());
    }

    private List<InstanceStateName> states() {
        return moto
                .describeInstances(request -> request.filters(Api.filter("tag:" + Tags.INSTALLATION, run)))
                .reservations()
                .stream()
                .flatMap(reservation -> reservation.instances().stream())
                .map(instance -> instance.state().name())
                .toList();
    }

    private int volumes(String key, String value) {
        return moto.describeVolumes(request -> request.filters(Api.filter("tag:" + key, value)))
                .volumes()
                .size();
    }
}
