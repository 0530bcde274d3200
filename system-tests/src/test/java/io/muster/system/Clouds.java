package io.muster.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.muster.simulator.SimulatorClient;
import io.muster.simulator.aws.Aws;
import io.muster.simulator.aws.control.AwsAct;
import io.muster.simulator.aws.control.AwsLedger;
import io.muster.simulator.aws.control.AwsSettings;
import io.muster.simulator.azure.Azure;
import io.muster.simulator.azure.control.AzureAct;
import io.muster.simulator.azure.control.AzureLedger;
import io.muster.simulator.azure.control.AzureSettings;
import io.muster.simulator.control.CloudControl;
import io.muster.simulator.control.Effect;
import io.muster.simulator.control.Fault;
import io.muster.simulator.maas.Maas;
import io.muster.simulator.maas.control.MaasAct;
import io.muster.simulator.maas.control.MaasLedger;
import io.muster.simulator.openstack.control.OpenStackAct;
import io.muster.simulator.openstack.control.OpenStackLedger;
import io.muster.simulator.openstack.control.OpenStackSettings;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** The four simulated clouds side by side, for tests that treat them alike. */
public final class Clouds {
    public static final List<String> NAMES = List.of("aws", "azure", "maas", "openstack");

    /** What a machine needs in each cloud, with all the parts that could be left behind. */
    private static final Map<String, String> SPECS = Map.of(
            "aws",
                    "image: base, size: t3.small, zone: us-east-1a, network: private, publicIp: true, volumes: [{sizeGb: 10}]",
            "azure",
                    "image: 'Canonical:ubuntu-24_04-lts:server:latest', size: Standard_B2s, network: private, sshKey: ssh-ed25519 AAAAexample, publicIp: true, volumes: [{sizeGb: 10}]",
            "maas", "image: noble, maas: {tags: [small]}",
            "openstack", "image: base, size: small, network: private, publicIp: true, volumes: [{sizeGb: 10}]");

    public final CloudControl<AwsLedger, AwsAct> aws;
    public final CloudControl<AzureLedger, AzureAct> azure;
    public final CloudControl<MaasLedger, MaasAct> maas;
    public final CloudControl<OpenStackLedger, OpenStackAct> openStack;

    public Clouds(Stack stack) {
        this(stack.simulator());
    }

    public Clouds(SimulatorClient simulator) {
        aws = simulator.control(Aws.KIND);
        azure = simulator.control(Azure.KIND);
        maas = simulator.control(Maas.KIND);
        openStack = simulator.openStack();
    }

    /** An entry of a fleet file. {@code keys} are in YAML's flow style, such as {@code name: web, count: 2}. */
    public static String entry(String cloud, String keys) {
        return "{%s, account: sim-%s, %s}".formatted(keys, cloud, SPECS.get(cloud));
    }

    public CloudControl<?, ?> named(String cloud) {
        return List.of(aws, azure, maas, openStack).get(NAMES.indexOf(cloud));
    }

    /** Lifts all quotas and rate limits, and adds MAAS nodes. */
    public void makeRoom(int nodes) {
        aws.configure(AwsSettings.unlimited());
        openStack.configure(OpenStackSettings.unlimitedQuotas());
        Stream.of(AzureSettings.CORES, AzureSettings.FAMILY_CORES, AzureSettings.PUBLIC_IPS)
                .forEach(quota -> azure.set(quota, 10_000));
        azure.set(AzureSettings.RATE_LIMIT_PERCENT, 0);
        for (int i = 0; i < nodes; i++) {
            maas.perform(new MaasAct.AddNode("extra" + i, "az1", "default", List.of("small"), 8, 32_768));
        }
    }

    /** Until the faults are cleared, every cloud answers as if it had no instance. */
    void denyInstances() {
        aws.inject(Fault.always(
                "ec2.DescribeInstances",
                new Effect.Answer(
                        200,
                        Map.of("Content-Type", "text/xml"),
                        "<DescribeInstancesResponse><reservationSet/></DescribeInstancesResponse>")));
        azure.inject(Fault.always("compute.listVms", new Effect.Answer(200, "{\"value\": []}")));
        azure.inject(Fault.always(
                "compute.showVm",
                new Effect.Answer(404, "{\"error\": {\"code\": \"ResourceNotFound\", \"message\": \"No\"}}")));
        maas.inject(Fault.always("maas.listMachines", new Effect.Answer(200, "[]")));
        openStack.inject(Fault.always("nova.listServers", new Effect.Answer(200, "{\"servers\": []}")));
        openStack.inject(
                Fault.always("nova.showServer", new Effect.Answer(404, "{\"itemNotFound\": {\"message\": \"No\"}}")));
    }

    void clearFaults() {
        NAMES.forEach(cloud -> named(cloud).clearFaults());
    }

    /** Does something with each cloud and the name of its create call. */
    void forEachCreate(BiConsumer<CloudControl<?, ?>, String> action) {
        action.accept(aws, "ec2.RunInstances");
        action.accept(azure, "compute.putVm");
        action.accept(maas, "maas.allocate");
        action.accept(openStack, "nova.createServer");
    }

    long creates() {
        AtomicLong total = new AtomicLong();
        forEachCreate((cloud, create) -> total.addAndGet(cloud.calls(create)));
        return total.get();
    }

    /** The ids of all instances, and of the nodes that Muster holds. */
    public List<String> instances() {
        return Stream.of(
                        aws.ledger().instances().stream().map(AwsLedger.InstanceEntry::id),
                        azure.ledger().vms().stream().map(AzureLedger.VmEntry::id),
                        maas.ledger().ownedBy("muster").stream().map(MaasLedger.NodeEntry::systemId),
                        openStack.ledger().servers().stream().map(OpenStackLedger.ServerEntry::id))
                .flatMap(ids -> ids)
                .toList();
    }

    /** Fails unless there are just the parts of so many {@link #entry} machines in each cloud. */
    void assertPartsOf(int machines) {
        AwsLedger inAws = aws.ledger();
        AzureLedger inAzure = azure.ledger();
        OpenStackLedger inOpenStack = openStack.ledger();
        assertThat(inAws.interfaces()).as("EC2 interfaces").hasSize(machines);
        assertThat(inAws.volumes()).as("EBS volumes").hasSize(2 * machines);
        assertThat(inAzure.nics()).as("Azure NICs").hasSize(machines);
        assertThat(inAzure.disks()).as("Azure disks").hasSize(2 * machines);
        assertThat(inAzure.publicIps()).as("Azure addresses").hasSize(machines);
        assertThat(inOpenStack.ports()).as("Neutron ports").hasSize(machines);
        assertThat(inOpenStack.volumes()).as("Cinder volumes").hasSize(machines);
        assertThat(inOpenStack.floatingIps()).as("floating IPs").hasSize(machines);
    }
}
