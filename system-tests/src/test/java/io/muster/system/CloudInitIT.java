package io.muster.system;

import static io.muster.system.Stack.soon;
import static io.muster.system.Stack.texts;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** The user data that the cloud was given, run by the real cloud-init's own module. */
@Tag("clients")
@ExtendWith(SharedStack.class)
class CloudInitIT {
    private static final String FLEET = """
            fleet: booted
            name: booted
            count: 2
            account: sim-openstack
            image: base
            size: small
            network: private
            ready: {signal: true}
            expand: true
            userData: |
              #cloud-config
              phone_home: {url: "${muster.readyUrl}", post: all, tries: 1}
            """;

    @Test
    void phoneHomeMakesItsOwnMachineReadyAndNoOther(Stack stack) {
        stack.musterApply(FLEET).succeeded();
        stack.awaitAll("booted", 2, "provisioned");
        String userData = stack.servers("booted").stream()
                .filter(server -> server.name().startsWith("booted-1"))
                .findFirst()
                .orElseThrow()
                .userData();

        assertThat(phoneHome(userData.replace("/booted-1/", "/booted-2/")).err())
                .contains("Failed to post");
        assertThat(texts(stack.machines("booted"), "/ready")).containsExactly("false", "false");

        assertThat(phoneHome(userData).err()).doesNotContain("Failed to post");
        soon().untilAsserted(() ->
                assertThat(texts(stack.machines("booted"), "/ready")).containsExactly("true", "false"));
    }

    private static Program.Result phoneHome(String userData) {
        Path script = Program.CHECKOUT.resolve("system-tests/src/test/resources/clients/phone_home.py");
        return Program.run(Map.of(), userData, List.of(System.getProperty("python", "python3"), script.toString()))
                .succeeded();
    }
}
