package io.muster.system;

import static io.muster.system.Stack.soon;
import static org.assertj.core.api.Assertions.assertThat;

/** A pool on the simulated OpenStack, in a fleet of the same name. It brakes at its first failure. */
record SamplePool(Stack stack, String name) {
    String file(int count, String image) {
        return """
                {"fleet": "%s", "pools": [{"name": "%s", "count": %d, "account": "sim-openstack", "image": "%s", "size": "small",
                 "network": "private", "rollout": {"brakeAfter": 1}}]}""".formatted(name, name, count, image);
    }

    String path() {
        return "/v1/pools/" + name;
    }

    /** Returns once it is steady. */
    SamplePool make(int count) {
        assertThat(stack.apply(file(count, "base")).status()).isEqualTo(202);
        await("steady");
        return this;
    }

    void await(String state) {
        stack.awaitPool(name, state);
    }

    /** With the machines that were claimed from it. */
    void destroyFleet() {
        stack.destroyFleet(name);
        await("destroyed");
        soon().untilAsserted(() -> assertThat(stack.servers(name)).isEmpty());
    }
}
