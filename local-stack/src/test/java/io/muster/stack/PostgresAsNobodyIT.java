package io.muster.stack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
class PostgresAsNobodyIT {
    @Test
    void rootWithoutNamespacesStillGetsADatabase(@TempDir Path folder) throws Exception {
        assumeTrue(OrdinaryUser.isRoot(), "only root can change user");
        StackHome home = new StackHome(folder);
        home.create();
        home.generateSecrets();
        StackOptions options = StackOptions.simulated(LocalStack.freePort());
        Command prefix =
                OrdinaryUser.firstThatWorks(List.of(Command.of(List.of("false")), OrdinaryUser.AS_NOBODY), home);
        Postgres postgres = new Postgres(Installation.current(), home, options.ports(), prefix);
        Supervisor supervisor = new Supervisor(home, options, List.of(postgres), notice -> {});
        try {
            supervisor.start(Supervisor.START_LIMIT);
            assertThat(new StackClient(home).sql("status", "SELECT current_user"))
                    .isEqualTo("status");
        } finally {
            supervisor.stop();
        }
    }
}
