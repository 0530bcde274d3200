package io.muster.clouds.maas;

import static org.assertj.core.api.Assertions.assertThat;

import io.muster.clouds.common.SimulatedAccount;
import io.muster.core.spec.CloudKind;
import io.muster.provisioning.cloud.Adoption;
import io.muster.provisioning.cloud.Job;
import io.muster.simulator.control.CloudControl;
import io.muster.simulator.maas.Maas;
import io.muster.simulator.maas.control.MaasAct;
import io.muster.simulator.maas.control.MaasLedger;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;

/** The adapter on a simulated MAAS, with the means to drive it as the steps do. */
abstract class MaasFixture extends SimulatedAccount {
    static final String NODE = "node07";

    @Override
    protected CloudKind kind() {
        return new CloudKind("maas");
    }

    @Override
    protected String plainMachine() {
        return "maas: {hostname: node07}";
    }

    @Override
    protected CloudControl<MaasLedger, MaasAct> control() {
        return simulator.control(Maas.KIND);
    }

    MaasLedger.NodeEntry node() {
        return control().ledger().node(NODE);
    }

    /** An attempt at configuring {@link #NODE} with these keys, without deploying it. */
    Job configuring(String keys) {
        return job("maas: {hostname: node07, deploy: false, " + keys + "}");
    }

    Job configured(String keys) {
        Job job = created(configuring(keys));
        finish(job);
        return job;
    }

    Job deploying(Job job) {
        Job created = created(job);
        assertThat(cloud.finish(created, cloud.find(created).orElseThrow())).isEmpty();
        return created;
    }

    /** Its deployment has ended, one way or the other. */
    Job deployed(Job job) {
        Job deploying = deploying(job);
        letTimePass();
        return deploying;
    }

    /** Has another tool deploy {@link #NODE} for the account's user. */
    void deployElsewhere(String userData) {
        control().perform(new MaasAct.DeployNode(NODE, Maas.USER, Map.of("owner", "finance"), userData));
    }

    /** Adopts {@link #NODE} by its host name, for an entry with these keys besides. */
    Job adopted(String keys) {
        Adoption adoption = cloud.adoption().orElseThrow();
        Adoption.Found found = adoption.inspect(NODE).orElseThrow();
        Job job = new Job(
                INSTALLATION,
                "adoption-" + node().writes(),
                "legacy",
                spec("adopt: node07, " + keys),
                found.launch(),
                found.instance().id(),
                secret -> VAULT.open(secret).orElseThrow());
        adoption.mark(job);
        return job;
    }

    /** Has {@code act} happen between the adapter's last read and its next request, once {@code now} holds. */
    void meanwhile(BooleanSupplier now, MaasAct act) {
        AtomicBoolean done = new AtomicBoolean();
        permit = operation -> {
            if (now.getAsBoolean() && done.compareAndSet(false, true)) {
                control().perform(act);
            }
        };
    }

    /** The writes that {@code action} sends, by call, apart from those that take, mark and release a node. */
    Map<String, Long> changesBy(Runnable action) {
        Map<String, Long> changes = new TreeMap<>();
        callsDuring(action).forEach((call, count) -> changes.put(call.substring("maas.".length()), count));
        changes.keySet()
                .removeIf(call -> call.matches("list.*|queryEvents|getConfig|whoami|allocate|annotate|release"));
        return changes;
    }
}
