package io.muster.system;

import static io.muster.system.Stack.fleet;
import static io.muster.system.Stack.texts;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(SharedStack.class)
class RefoldIT {
    private static final String FREEZE = """
            update journal set state = jsonb_set(state::jsonb, '{frozen}', '"DeleteStarted of schema 1"')::text
            where name = 'thawed-1' returning name""";

    private final Stack stack;

    RefoldIT(Stack stack) {
        this.stack = stack;
    }

    @Test
    void aMachineThatOlderReplicasFrozeGoesOnWithNoRebuild() {
        assertThat(stack.apply(fleet("thawed", 1)).status()).isEqualTo(202);
        stack.awaitAll("thawed", 1, "provisioned");
        for (String service : List.of("provisioner", "status")) {
            assertThat(stack.sql(service, FREEZE)).hasSize(1);
        }
        assertThat(stack.get("/v1/machines/thawed-1").body()).contains("\"frozen\"");

        stack.muster("destroy", "thawed-1", "--yes").succeeded();

        stack.awaitAll("thawed", 1, "destroyed");
        assertThat(stack.servers("thawed")).isEmpty();
        assertThat(texts(stack.history("thawed-1"), "/type"))
                .doesNotHaveDuplicates()
                .contains("DestroyRequested", "MachineDestroyed");
    }
}
