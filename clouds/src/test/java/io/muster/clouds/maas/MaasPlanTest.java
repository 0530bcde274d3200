package io.muster.clouds.maas;

import static org.assertj.core.api.Assertions.assertThat;

import io.muster.clouds.common.PlanContract;
import io.muster.core.api.Plan;
import io.muster.core.api.Plan.Action;
import io.muster.core.event.Warning;
import io.muster.core.spec.CloudKind;
import io.muster.provisioning.cloud.Job;
import io.muster.simulator.control.CloudControl;
import io.muster.simulator.maas.Maas;
import io.muster.simulator.maas.control.MaasAct;
import io.muster.simulator.maas.control.MaasLedger;
import io.muster.simulator.maas.control.MaasSettings;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MaasPlanTest extends PlanContract {
    @Override
    protected CloudKind kind() {
        return new CloudKind("maas");
    }

    @Override
    protected String plainMachine() {
        return "image: base";
    }

    @Override
    protected CloudControl<MaasLedger, MaasAct> control() {
        return simulator.control(Maas.KIND);
    }

    @Override
    protected void deleteImage(Job job) {
        control().perform(new MaasAct.DeleteImage("base"));
    }

    @Override
    protected void deleteInstance(Job job) {
        control()
                .perform(new MaasAct.SetStatus(
                        control().ledger().ownedBy(Maas.USER).get(0).hostname(), "Ready"));
    }

    @Override
    protected void changePassword() {
        control().set(MaasSettings.TOKEN_SECRET, "another");
    }

    @Test
    void nodesThatAreNotReadyAreNamedWithTheirState() {
        control().perform(new MaasAct.SetStatus("node02", "Deployed"));
        control().perform(new MaasAct.SetStatus("node03", "Releasing failed"));

        Plan plan = plan(
                entry("a", "maas: {hostname: node01}"),
                entry("b", "maas: {hostname: node02}"),
                entry("c", "maas: {hostname: node03}, whenBusy: skip"),
                entry("d", "maas: {hostname: node99}"));

        assertThat(plan.machines())
                .extracting(Plan.Entry::action)
                .containsExactly(Action.CREATE, Action.WAIT, Action.SKIP, Action.FAIL);
        assertThat(plan.machines().get(1).error().message()).contains("node02", "Deployed");
        assertThat(plan.machines().get(2).error().message()).contains("node03", "Releasing failed");
    }

    @Test
    void eachFreeNodeIsCountedOnceAndNoneIsReserved() {
        Plan plan = plan(entry("gpu", "count: 4, maas: {tags: [gpu]}"), entry("named", "maas: {hostname: node17}"));

        assertThat(plan.machines())
                .extracting(Plan.Entry::action)
                .containsExactly(Action.CREATE, Action.CREATE, Action.CREATE, Action.WAIT, Action.CREATE);
        assertThat(Stream.generate(() -> job("image: base, maas: {tags: [gpu]}").launch())
                        .limit(4))
                .doesNotHaveDuplicates();
    }

    @Test
    void aSizeCountsTheNodesThatFitAndHidesNoMistake() {
        assertThat(plan(entry("big", "count: 5, size: {cores: 32, memoryGb: 64}"))
                        .machines())
                .extracting(Plan.Entry::action)
                .containsExactly(Action.CREATE, Action.CREATE, Action.CREATE, Action.CREATE, Action.WAIT);
        assertAllMissing("size: {cores: 2}, zone: az9, maas: {tags: [gpx]}", "az9", "gpx");
    }

    @Test
    void aReplaceWithAnotherSizeDoesNotCountOnItsOwnNode() {
        provision(job("image: base, size: {cores: 2}"));

        Plan.Entry machine = only(replacing(Set.of("web-1"), entry("web-1", "size: {cores: 500}")));

        assertThat(machine.successor()).isEqualTo(Action.WAIT);
        assertThat(machine.error().message()).contains("500 cores");
    }

    @Test
    void anAdoptionIsForeseenWithWhatDiffersOrStopsIt() {
        String id = control().perform(new MaasAct.DeployNode("node01", Maas.USER, Map.of(), ""));
        control().perform(new MaasAct.DeployNode("node02", Maas.USER, Map.of(), ""));
        control().perform(new MaasAct.DeployNode("node03", Maas.USER, Map.of("muster-installation", "other"), ""));

        List<Plan.Entry> machines = plan(
                        "{name: a, account: sim-maas, adopt: " + id + "}",
                        entry("b", "adopt: node02"),
                        entry("c", "adopt: node03"),
                        entry("d", "adopt: node04"),
                        entry("e", "adopt: node99"))
                .machines();

        assertThat(machines)
                .extracting(Plan.Entry::action)
                .containsExactly(Action.ADOPT, Action.ADOPT, Action.FAIL, Action.FAIL, Action.FAIL);
        assertThat(machines.get(0).warnings()).isEmpty();
        assertThat(machines.get(1).warnings()).extracting(Warning::kind).containsExactly(Warning.OUTDATED);
        assertThat(machines.get(2).error().message()).contains("another installation");
        assertThat(machines.get(3).error().message()).contains("it is Ready");
        assertThat(machines.get(4).error().message()).contains("no instance `node99`");
    }

    @Test
    void aMachinesOwnNodeIsNotInTheWayOfItsReplace() {
        provision(job("image: base, maas: {hostname: node05}"));

        Plan.Entry machine =
                only(replacing(Set.of("web-1"), entry("web-1", "maas: {hostname: node05}, whenBusy: skip")));

        assertThat(machine.action()).isEqualTo(Action.REPLACE);
        assertThat(machine.successor()).isEqualTo(Action.CREATE);
    }

    @Test
    void anUndeployedNodeIsUpdatedInPlaceIfItsNewSubnetExists() {
        String keys = "maas: {hostname: node05, deploy: false, interfaces: [{name: eno2, subnet: %s, mode: auto}]}";
        String node = "{name: web-1, account: sim-maas, " + keys + "}";
        provision(job(keys.formatted("pxe")));

        assertThat(only(plan(node.formatted("apps"))))
                .returns(Action.UPDATE, Plan.Entry::action)
                .returns(List.of("maas"), Plan.Entry::changes);
        assertThat(only(plan(node.formatted("aps"))).error().message()).contains("no subnet `aps`");
    }

    @Test
    void everyMistakeIsNamedAtOnce() {
        assertAllMissing(
                "image: bse, zone: az9, maas: {tags: [gpx], interfaces: [{name: eno1, subnet: aps}, {name: eno2, subnet: apps, address: 10.9.9.9}]}",
                "bse",
                "az9",
                "gpx",
                "aps",
                "10.9.9.9");
    }

    @Test
    void aReplaceOnTheSameNodeSeesAPartThatItLacks() {
        provision(job("image: base, maas: {hostname: node05}"));

        Plan.Entry machine = only(replacing(
                Set.of("web-1"), entry("web-1", "maas: {hostname: node05, storage: {disks: [{name: sdz}]}}")));

        assertThat(machine.successor()).isEqualTo(Action.FAIL);
        assertThat(machine.error().message()).contains("sdz");
    }
}
