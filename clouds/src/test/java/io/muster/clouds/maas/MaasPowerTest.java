package io.muster.clouds.maas;

import static org.assertj.core.api.Assertions.assertThat;

import io.muster.core.diagnosis.Category;
import io.muster.core.diagnosis.CloudError;
import io.muster.core.diagnosis.Operation;
import io.muster.core.spec.PowerAction;
import io.muster.provisioning.cloud.Job;
import io.muster.provisioning.cloud.PowerControl;
import io.muster.provisioning.cloud.SerialConsole;
import io.muster.provisioning.cloud.Sighting;
import io.muster.provisioning.cloud.Sighting.Condition;
import io.muster.simulator.control.Effect;
import io.muster.simulator.control.Fault;
import io.muster.simulator.maas.Maas;
import io.muster.simulator.maas.control.MaasAct;
import io.muster.simulator.maas.control.MaasLedger;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** MAAS starts a node with the call that deploys one, so a start could install it anew or lose its user data. */
class MaasPowerTest extends MaasFixture {
    @Test
    void aStopIsSoftAndAStartKeepsTheUserDataAndTheInstallation() {
        Job job = deployed(job("userData: 'a=b&c', " + plainMachine()));

        send(job, PowerAction.STOP);
        assertThat(node().stopMode()).isEqualTo("soft");
        send(job, PowerAction.START);

        assertThat(node().on()).isTrue();
        assertThat(node().userData()).isEqualTo("a=b&c");
        assertThat(node().deployments()).isEqualTo(1);
    }

    @Test
    void anAdoptedNodeIsStartedOnlyIfItsEntryHasItsUserData() {
        deployElsewhere("theirs");
        Job without = adopted("labels: {}");
        send(without, PowerAction.STOP);

        assertRefusedWithNoWrite(without, PowerAction.START, "would delete its user data");

        cloud.adoption().orElseThrow().unmark(without);
        send(adopted("userData: theirs"), PowerAction.START);
        assertThat(node().on()).isTrue();
        assertThat(node().userData()).isEqualTo("theirs");
    }

    @ParameterizedTest
    @EnumSource(names = {"STOP", "START"})
    void aNodeThatMusterHasNotDeployedIsNotSwitched(PowerAction action) {
        Job allocated = created(job());
        assertRefusedWithNoWrite(allocated, action, "only a Deployed node");
        removeFully(allocated);

        Job configured = configured("erase: false");
        assertRefusedWithNoWrite(configured, action, "`deploy: false`");
        control().perform(new MaasAct.SetStatus(NODE, "Deployed"));
        assertRefusedWithNoWrite(configured, action, "`deploy: false`");
    }

    @Test
    void aNodeThatRunsFromMemoryHasNoBmcOrIsLockedIsNotSwitched() {
        Job job = deployed(job());

        control().perform(new MaasAct.SetDefect(NODE, MaasAct.Defect.IN_MEMORY));
        assertRefusedWithNoWrite(job, PowerAction.STOP, "runs from memory");
        assertRefusedWithNoWrite(job, PowerAction.START, "runs from memory");
        control().perform(new MaasAct.SetDefect(NODE, MaasAct.Defect.MANUAL_POWER));
        assertRefusedWithNoWrite(job, PowerAction.STOP, "no control of its power");
        control().perform(new MaasAct.SetDefect(NODE, MaasAct.Defect.NONE));
        control().perform(new MaasAct.SetLocked(NODE, true));
        assertRefusedWithNoWrite(job, PowerAction.STOP, "is locked");
    }

    @Test
    void aNodeThatWasAllocatedAgainSinceItWasSeenIsNotStarted() {
        Job job = deployed(job());
        control().perform(new MaasAct.SetPower(NODE, false));
        Sighting seen = power().read(job).orElseThrow();
        control().perform(new MaasAct.SetStatus(NODE, "Ready"));
        control().perform(new MaasAct.TakeNode(NODE, Maas.USER));

        failureOf(() -> power().send(job, PowerAction.START, seen));

        assertThat(seen.condition()).isEqualTo(Condition.STOPPED);
        assertThat(node().status()).isEqualTo("Allocated");
    }

    @Test
    void aStartThatFailsLaterIsNeverShownAsRunningAndGivesItsReason() {
        Job job = deployed(job());
        send(job, PowerAction.STOP);
        control().perform(new MaasAct.FailNextStart(NODE, "The BMC is silent"));

        send(job, PowerAction.START);

        assertThat(cloud.list(INSTALLATION, Set.of(job.token())))
                .extracting(Sighting::condition)
                .containsExactly(Condition.UNREACHABLE);
        Sighting read = power().read(job).orElseThrow();
        assertThat(read.condition()).isEqualTo(Condition.STOPPED);
        assertThat(read.fault().message()).contains("The BMC is silent");
        assertThat(diagnosis(read.fault()).category()).isEqualTo(Category.TRANSIENT);
        send(job, PowerAction.START);
        assertThat(power().read(job).orElseThrow().fault()).isNull();
        assertThat(node().on()).isTrue();
    }

    @Test
    void aRefusedStartIsACreatesErrorAndRepeatsNoUserData() {
        Job job = deployed(job("userData: correct-horse-battery, " + plainMachine()));
        control()
                .inject(Fault.once(
                        "maas.powerOn",
                        new Effect.Answer(400, "Bad " + job.userDataInBase64().orElseThrow())));

        CloudError error = failureOf(() -> send(job, PowerAction.START)).error();

        assertThat(error.operation()).isEqualTo(Operation.CREATE);
        assertThat(error.message()).isEqualTo("Bad (secret)");
    }

    @Test
    void theConsoleIsTheInstallationLogOfOurOwnNode() {
        SerialConsole console = cloud.console().orElseThrow();
        Job job = created(job());
        assertThat(console.read(job)).isEmpty();

        cloud.finish(job, cloud.find(job).orElseThrow());
        letTimePass();
        assertThat(console.read(job)).contains(NODE).endsWith("Installation finished.\n");

        removeFully(job);
        Job next = created(job());
        assertThat(failureOf(() -> console.read(job)).error().message()).contains("no longer allocated");
        assertThat(console.read(next)).as("the former installation's log").isEmpty();
    }

    private void assertRefusedWithNoWrite(Job job, PowerAction action, String reason) {
        MaasLedger.NodeEntry before = node();
        assertThat(failureOf(() -> send(job, action)).error().message()).contains(reason);
        assertThat(node()).isEqualTo(before);
    }

    private void send(Job job, PowerAction action) {
        power().send(job, action, power().read(job).orElseThrow());
    }

    private PowerControl power() {
        return cloud.power().orElseThrow();
    }
}
