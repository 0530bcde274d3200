package io.muster.system;

import static io.muster.system.Stack.soon;
import static io.muster.system.Stack.texts;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Against {@link Moto}, judged by what it lists. */
@Tag("moto")
class MotoIT {
    private static Moto moto;
    private static Stack stack;

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        moto = new Moto(folder);
        stack = Stack.withAccounts(folder, moto.account());
    }

    @AfterAll
    static void stop() {
        try (Moto unused = moto) {
            if (stack != null) {
                stack.close();
            }
        }
    }

    @Test
    void twentyMachinesAreCreatedObservedAndDestroyed() {
        stack.musterApply("{name: web, count: 20, labels: {team: shop}, " + Moto.KEYS + "}", "--wait")
                .succeeded();
        List<String> instances = texts(stack.machines("default"), "/instanceId");
        assertThat(moto.instancesIn("running")).hasSize(20).containsExactlyInAnyOrderElementsOf(instances);

        moto.ec2("Action=TerminateInstances&InstanceId.1=" + instances.get(0));
        soon().until(() ->
                stack.machines("default").get(0).path("phase").asText().equals("failed"));

        stack.muster("destroy", "--fleet", "default", "--yes", "--wait").succeeded();
        assertThat(moto.instancesIn("running")).isEmpty();
        assertThat(moto.instancesIn("terminated")).containsAll(instances);
    }

    @Test
    void anInstanceIsStoppedStartedAndExpiresAndItsKeptVolumeStays() {
        stack.musterApply(
                        "{fleet: brief, name: job, ttl: 45s, volumes: [{name: data, sizeGb: 7, keep: true}], "
                                + Moto.KEYS + "}",
                        "--wait")
                .succeeded();
        String id = stack.status("job").path("instanceId").asText();
        String volume = "Action=DescribeVolumes&VolumeId.1="
                + stack.status("job").at("/volumes/0/id").asText();
        assertThat(moto.ec2(volume).body()).contains(id);

        stack.muster("stop", "job", "--wait").succeeded();
        assertThat(moto.instancesIn("stopped")).containsExactly(id);
        stack.muster("start", "job", "--wait").succeeded();
        assertThat(moto.instancesIn("running")).containsExactly(id);

        stack.awaitAll("brief", 1, "destroyed");
        assertThat(moto.instancesIn("terminated")).contains(id);
        assertThat(moto.ec2(volume).body()).contains("<status>available</status>");
    }
}
