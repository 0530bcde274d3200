package io.muster.system.benchmarks;

import io.muster.system.Service;
import io.muster.system.Stack;
import io.muster.system.Topics;
import java.util.List;
import org.apache.kafka.clients.admin.Admin;

/** How two replicas of each service share the partitions, the accounts and the work. */
final class Replicas implements Benchmark {
    private static final int MACHINES = 500;

    @Override
    public void run(Report report) throws Exception {
        try (Testbed bed = new Testbed("--replicas", "2");
                Admin kafka = Admin.create(new Topics(bed.stack).settings())) {
            List<String> leases = Stack.soon()
                    .until(
                            () -> leases(bed),
                            each -> each.size() == 2 && each.get(0).equals(each.get(1)));
            report.figure("Accounts of each provisioner", "%s", leases);
            for (Service service : Service.values()) {
                String group = "muster." + service.module() + ".events";
                report.figure(
                        "Partitions of each " + service.module(),
                        "%s",
                        kafka.describeConsumerGroups(List.of(group)).all().get().get(group).members().stream()
                                .map(member ->
                                        member.assignment().topicPartitions().size())
                                .toList());
            }
            ProcessorTime before = ProcessorTime.of(bed.stack);
            List<String> clouds = List.of("aws", "azure", "openstack");
            clouds.forEach(cloud -> bed.apply(cloud, cloud, MACHINES));
            clouds.forEach(cloud -> bed.feed.await(cloud, MACHINES, "provisioned"));
            report.figure(
                    "Processor seconds for " + MACHINES + " machines on each of three clouds",
                    "%s",
                    ProcessorTime.of(bed.stack).since(before, 1));
        }
    }

    private static List<String> leases(Testbed bed) {
        return bed.stack.sql(
                "provisioner", "select count(*) from account_lease where expires_at > now() group by holder");
    }
}
