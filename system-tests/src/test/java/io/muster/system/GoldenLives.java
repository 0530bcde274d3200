package io.muster.system;

import static io.muster.system.Stack.soon;
import static io.muster.system.Stack.texts;
import static org.assertj.core.api.Assertions.assertThat;

import io.muster.simulator.control.Effect;
import io.muster.simulator.control.Fault;
import java.util.Set;

/** The part of a {@link GoldenSet} with pools, kept volumes, power, readiness, expiry and adoption. */
record GoldenLives(Stack stack, Clouds clouds) {
    static final String FLEET = "lives";

    private static final String ON_AWS = "account: sim-aws, zone: us-east-1a, network: private";
    private static final String SMALL = ON_AWS + ", image: base, size: t3.small";

    /** Leaves a stopped machine with a kept volume, an adopted one, a claimed one and a braked pool. */
    void live() {
        loseAndFind();
        missADeadline();
        keepVolumes();
        handBackAndAdopt();
        changeANodesStorage();
        holdHealing();
        rollAndBrake();
    }

    private void loseAndFind() {
        stack.write("policy.yaml", "policy: {missing: {retries: 0}}");
        applyMachine("name: found, ttl: 1h, size: {cores: 2, memoryGb: 4}, image: base, " + ON_AWS);
        clouds.denyInstances();
        stack.awaitAll(FLEET, 1, "failed");
        clouds.clearFaults();
        stack.awaitAll(FLEET, 1, "provisioned");
        stack.write("policy.yaml", "policy: {}");
        muster("extend found 1h --wait");
        muster("reboot found --wait");
        muster("destroy found --yes --wait");
    }

    private void missADeadline() {
        stack.musterApply("{fleet: %s, name: late, ready: {signal: true, within: 1s}, %s}".formatted(FLEET, SMALL))
                .succeeded();
        awaitEvent("late", "ReadinessObserved");
        muster("ready late --wait");
    }

    private void keepVolumes() {
        String keeper = "name: keeper, userData: sealed, volumes: [{name: data, sizeGb: 5, keep: true}, {sizeGb: %d}], "
                + SMALL;
        applyMachine(keeper.formatted(10));
        applyMachine(keeper.formatted(20));
        awaitEvent("keeper", "InstanceAdjusted");
        muster("stop keeper --wait");

        applyMachine("name: emptied, volumes: [{name: data, sizeGb: 5, keep: true}], " + SMALL);
        muster("destroy emptied --yes --wait");
        clouds.aws.inject(Fault.once("ec2.DeleteVolume", new Effect.GatewayError(502)));
        muster("volumes destroy emptied/data --yes --wait");
    }

    private void handBackAndAdopt() {
        applyMachine("name: forgotten, " + SMALL);
        String id = stack.status("forgotten").path("instanceId").asText();
        muster("forget forgotten --yes --wait");
        applyMachine("name: adopted, adopt: " + id + ", " + SMALL);
    }

    private void changeANodesStorage() {
        String node = "name: node, account: sim-maas, maas: {hostname: node19, deploy: false,"
                + " storage: {disks: [{name: sdb, partitions: [{sizeGb: %d}]}]}}";
        applyMachine(node.formatted(100));
        applyMachine(node.formatted(200));
    }

    private void holdHealing() {
        applyPool("name: signalled, count: 2, ready: {signal: true}, " + SMALL);
        soon().until(() -> texts(
                                stack.get("/v1/machines?pool=signalled&phase=provisioned")
                                        .json()
                                        .path("machines"),
                                "/name")
                        .size()
                == 2);
        muster("ready signalled-1 signalled-2 --wait");
        stack.awaitPool("signalled", "steady");
        muster("ready signalled-1 signalled-2 --no --wait");
        soon().until(() -> new Topics(stack)
                .read("muster.events").stream().anyMatch(event -> event.value().contains("HealingHeld")));
        muster("ready signalled-1 signalled-2 --wait");
        stack.awaitPool("signalled", "steady");
        muster("destroy --pool signalled --yes --wait");
    }

    private void rollAndBrake() {
        applyPool("name: web, count: 1, " + SMALL);
        stack.awaitPool("web", "steady");
        muster("rollout restart web --wait");
        muster("claim web -l job=1 --wait");
        muster("scale web 2 --wait");
        applyPool("name: web, rollout: {brakeAfter: 1}, " + SMALL.replace("base", "absent"));
        stack.awaitPool("web", "braked");
        soon().until(() -> texts(stack.machines(FLEET), "/phase").stream()
                .allMatch(Set.of("provisioned", "stopped", "destroyed", "forgotten")::contains));
    }

    private void applyMachine(String keys) {
        stack.musterApply("{fleet: %s, %s}".formatted(FLEET, keys), "--wait").succeeded();
    }

    private void applyPool(String keys) {
        Stack.Answer answer = stack.apply("{fleet: %s, pools: [{%s}]}".formatted(FLEET, keys));
        assertThat(answer.status()).as(answer.body()).isEqualTo(202);
    }

    private void awaitEvent(String name, String type) {
        soon().until(() -> texts(stack.history(name), "/type").contains(type));
    }

    private void muster(String words) {
        stack.muster(words.split(" ", -1)).succeeded();
    }
}
