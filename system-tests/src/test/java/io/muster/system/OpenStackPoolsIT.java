package io.muster.system;

import static io.muster.system.RealOpenStack.ENTRY;
import static io.muster.system.RealOpenStack.IMAGE;
import static io.muster.system.RealOpenStack.keys;
import static io.muster.system.RealOpenStack.openstack;
import static io.muster.system.RealOpenStack.servers;
import static io.muster.system.RealOpenStack.setInstanceQuota;
import static io.muster.system.RealOpenStack.upload;
import static io.muster.system.Stack.soon;
import static io.muster.system.Stack.texts;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Pools on a real OpenStack, judged by what it lists. */
@Tag("openstack")
class OpenStackPoolsIT {
    private static Moto moto;
    private static Stack stack;

    private final List<Runnable> undo = new ArrayList<>();

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        RealOpenStack.requireEmpty();
        moto = System.getProperty("moto") == null ? null : new Moto(folder);
        stack = moto == null
                ? Stack.withAccounts(folder, RealOpenStack.account())
                : Stack.withAccounts(folder, RealOpenStack.account(), moto.account());
    }

    @AfterAll
    static void stop() {
        try (Moto unused = moto) {
            if (stack != null) {
                stack.close();
            }
        }
    }

    @AfterEach
    void aDestroyLeavesNoServer() {
        try {
            if (stack.get("/v1/pools/web").status() == 200) {
                stack.muster("destroy", "--pool", "web", "--yes", "--wait").succeeded();
            }
        } finally {
            undo.forEach(Runnable::run);
        }
        assertThat(servers()).isEmpty();
    }

    @Test
    void sixServersRollThroughTwoKillsAndABadImageThenBrakesThePool(@TempDir Path folder) {
        Path disk = folder.resolve("disk");
        openstack(ENTRY, "image save --file", disk.toString(), IMAGE);
        String next = upload(disk);
        undo.add(() -> openstack(ENTRY, "image delete", next));
        stack.musterApply(six(IMAGE), "--wait").succeeded();
        List<String> rolled;

        try (ServerCounts counts = new ServerCounts()) {
            stack.musterApply(six(next)).succeeded();
            soon().until(() -> stack.pool("web").path("current").asInt() >= 2);
            stack.processes().kill("request-service");
            soon().until(() -> stack.pool("web").path("current").asInt() >= 4);
            stack.processes().kill("provisioner-service");
            stack.musterApply(six(next), "--wait").succeeded();
            rolled = texts(servers(), "/ID");
            assertThat(texts(servers(), "/Image")).hasSize(6).containsOnly("muster-test");

            stack.musterApply(six("no-such-image"), "--wait").exited(2);
            assertThat(stack.poolState("web")).isEqualTo("braked");
            assertThat(texts(servers(), "/ID")).containsExactlyInAnyOrderElementsOf(rolled);
            counts.assertWithin(6, 7);
        }

        openstack(ENTRY, "server delete --wait", rolled.get(0));
        soon().untilAsserted(
                        () -> assertThat(texts(servers(), "/Status")).hasSize(6).containsOnly("ACTIVE"));
        assertThat(texts(servers(), "/Image")).containsOnly("muster-test");
        assertThat(texts(servers(), "/ID")).containsAll(rolled.subList(1, 6));
        assertThat(stack.poolState("web")).isEqualTo("braked");
    }

    @Test
    void underAQuotaOfThreeAPoolOfFiveEndsWithTwoOnAnotherCloud() {
        assumeTrue(moto != null, "-Dmoto=/path/to/moto_server");
        undo.add(RealOpenStack.quotaRestorer());
        setInstanceQuota(3);

        stack.musterApply(
                        "pools: [{name: web, count: 5, %s, overflow: [{%s, network: null}]}]"
                                .formatted(keys(IMAGE), Moto.KEYS),
                        "--wait")
                .succeeded();

        assertThat(texts(servers(), "/Status")).containsExactly("ACTIVE", "ACTIVE", "ACTIVE");
        assertThat(moto.instancesIn("running")).hasSize(2);
        assertThat(stack.pool("web").path("accounts")).isEqualTo(Stack.parse("{\"moto\": 2, \"real\": 3}"));
    }

    private static String six(String image) {
        return "pools: [{name: web, count: 6, heal: {after: 10s}, %s}]".formatted(keys(image));
    }
}
