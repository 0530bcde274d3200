package io.muster.system;

import static io.muster.system.Stack.assertProblem;
import static io.muster.system.Stack.fleet;
import static io.muster.system.Stack.items;
import static io.muster.system.Stack.soon;
import static io.muster.system.Stack.texts;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.muster.simulator.SimulatorClient;
import io.muster.simulator.openstack.control.OpenStackLedger;
import io.muster.simulator.openstack.control.OpenStackSettings;
import io.muster.stack.TwoReleases;
import java.net.URI;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Follows the guide's order, while requests keep coming as they would through a load balancer. */
@Tag("upgrade")
class UpgradeIT {
    private static final List<String> ORDER =
            List.of("status-service", "classifier-service", "request-service", "provisioner-service");
    private static final int MACHINES = 500;
    private static final String POOL =
            "pools: [{name: web, count: 0, account: sim-openstack, image: base, size: small, network: private}]";

    private final AtomicInteger accepted = new AtomicInteger();
    private final AtomicInteger unanswered = new AtomicInteger();
    private TwoReleases stack;

    @Test
    void oneProcessAtATimeLosesNoRequestAndMakesNoMachineTwice() throws Exception {
        ScheduledExecutorService sender = Executors.newSingleThreadScheduledExecutor();
        try (TwoReleases started =
                new TwoReleases(Program.newFolder("upgrade"), Path.of(System.getProperty("former")))) {
            stack = started;
            SimulatorClient simulator = new SimulatorClient(URI.create(stack.simulatorUrl()));
            simulator.openStack().configure(OpenStackSettings.unlimitedQuotas());
            AtomicInteger allowed = new AtomicInteger();
            ScheduledFuture<?> sending =
                    sender.scheduleWithFixedDelay(() -> applyNext(allowed.get()), 0, 200, TimeUnit.MILLISECONDS);

            for (String process : ORDER.stream()
                    .flatMap(service -> Stream.of(service + "-2", service))
                    .toList()) {
                allowed.addAndGet(MACHINES / 8);
                int before = accepted.get();
                soon().until(() -> accepted.get() > before + 5);
                if (process.equals("provisioner-service")) {
                    soon().untilAsserted(() -> assertProblem(
                            call("POST", "/v1/machines", POOL),
                            409,
                            "provisioner-service still has a replica of 0.1.0"));
                }
                stack.upgrade(process);
            }
            allowed.set(MACHINES);
            soon().until(() -> accepted.get() == MACHINES);
            sending.cancel(false);

            soon().until(() -> texts(machines(), "/phase").equals(Collections.nCopies(MACHINES, "provisioned")));
            assertThat(simulator.openStack().ledger().servers())
                    .extracting(OpenStackLedger.ServerEntry::id)
                    .containsExactlyInAnyOrderElementsOf(texts(machines(), "/instanceId"));
            assertThat(unanswered).as("requests that neither replica took").hasValue(0);
            soon().until(() -> call("POST", "/v1/machines", POOL).status() == 202);
            assertThat(call("DELETE", "/v1/machines?fleet=up", "").status()).isEqualTo(202);
            soon().until(() -> simulator.openStack().ledger().servers().isEmpty());
        } finally {
            sender.shutdownNow();
        }
    }

    private void applyNext(int upTo) {
        if (accepted.get() < upTo) {
            String name = "up" + accepted.get();
            (call("POST", "/v1/machines", Stack.withId(fleet(name, 1).replaceFirst(name, "up"), name))
                                            .status()
                                    == 202
                            ? accepted
                            : unanswered)
                    .incrementAndGet();
        }
    }

    private List<JsonNode> machines() {
        return items(call("GET", "/v1/machines?fleet=up&limit=1000", "").json().path("machines"));
    }

    /** The replicas take turns, and the other one gets what one does not answer. */
    private Stack.Answer call(String method, String path, String body) {
        Stack.Answer answer = null;
        for (int i = 0; i < 2 && (answer == null || answer.status() == 0 || answer.status() == 503); i++) {
            answer = Stack.callAt(
                    stack.urls().get((accepted.get() + i) % 2) + path,
                    method,
                    body,
                    "Authorization",
                    "Bearer " + stack.home.readToken());
        }
        return answer;
    }
}
