package io.muster.clouds.maas;

import static org.assertj.core.api.Assertions.assertThat;

import io.muster.clouds.common.LifeContract;
import io.muster.core.diagnosis.Finding;
import io.muster.core.spec.CloudKind;
import io.muster.core.spec.PowerAction;
import io.muster.provisioning.cloud.CloudException;
import io.muster.provisioning.cloud.Job;
import io.muster.simulator.control.CloudControl;
import io.muster.simulator.maas.Maas;
import io.muster.simulator.maas.control.MaasAct;
import io.muster.simulator.maas.control.MaasLedger;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class MaasLifeTest extends LifeContract {
    @Override
    protected CloudKind kind() {
        return new CloudKind("maas");
    }

    @Override
    protected String plainMachine() {
        return "image: noble";
    }

    @Override
    protected CloudControl<MaasLedger, MaasAct> control() {
        return simulator.control(Maas.KIND);
    }

    @Override
    protected List<String> instanceIds() {
        return control().ledger().ownedBy(Maas.USER).stream()
                .map(MaasLedger.NodeEntry::systemId)
                .toList();
    }

    @Override
    protected boolean runs(String instanceId) {
        return node(instanceId).on();
    }

    @Override
    protected String foreignInstance() {
        return control().perform(new MaasAct.DeployNode("node12", Maas.USER, Map.of("owner", "finance"), ""));
    }

    @Override
    protected String marksOf(String instanceId) {
        return node(instanceId).annotations().toString();
    }

    /** MAAS cannot reboot a node. */
    @Override
    @Test
    protected void aRebootEndsRunningAndAStoppedInstanceCanBeDestroyed() {
        Job job = provisioned(job());
        MaasLedger before = control().ledger();

        CloudException refusal = failureOf(() -> send(job, PowerAction.REBOOT));

        assertThat(refusal.error().code()).isEqualTo(Finding.UNSUPPORTED.code());
        assertThat(refusal.error().message()).contains("`muster stop`");
        assertThat(control().ledger()).isEqualTo(before);
        send(job, PowerAction.STOP);
        removeFully(job);
        assertThat(instanceIds()).isEmpty();
    }

    private MaasLedger.NodeEntry node(String id) {
        return control().ledger().nodes().stream()
                .filter(node -> node.systemId().equals(id))
                .findFirst()
                .orElseThrow();
    }
}
