package io.muster.system;

import static io.muster.system.Stack.fleet;
import static io.muster.system.Stack.soon;

import io.muster.simulator.control.Effect;
import io.muster.simulator.control.Fault;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The short form of {@link CrashIT}, for every build: two replicas of each service, and Kafka and PostgreSQL each killed once. */
@OwnStack
class ReplicasIT {
    private static final int MACHINES = 20;

    @Test
    void eachMachineIsMadeOnceThoughKafkaAndPostgresAreKilled() {
        try (Stack stack = Stack.start("--replicas", "2")) {
            stack.simulator()
                    .openStack()
                    .inject(Fault.always("nova.createServer", new Effect.DelayReply(Duration.ofSeconds(1))));
            for (String process : List.of("kafka", "postgres")) {
                soon().until(() -> stack.apply(fleet(process, MACHINES)).status() == 202);
                soon().until(() -> !stack.servers(process).isEmpty());

                stack.processes().kill(process);

                stack.awaitEachMadeOnce(process, MACHINES);
            }
        }
    }
}
