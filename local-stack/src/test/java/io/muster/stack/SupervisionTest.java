package io.muster.stack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SupervisionTest {
    private static final StackOptions OPTIONS = StackOptions.simulated(StackOptions.DEFAULT_PORT);

    private record NeverReady(String name, StopOrder tier) implements Program {
        @Override
        public Command prepare() {
            return Command.of(List.of("sleep", "600"));
        }

        @Override
        public boolean isReady(long pid) {
            return false;
        }
    }

    private StackHome home;

    @BeforeEach
    void createHome(@TempDir Path folder) {
        home = new StackHome(folder.resolve("home"));
        home.create();
    }

    @Test
    void aRecycledPidIsNeverSignalled() throws Exception {
        Process bystander = new ProcessBuilder("sleep", "600").start();
        try {
            ProcessId formerOwner = new ProcessId(bystander.pid(), "some time before");
            PrivateFiles.writeJson(
                    home.processListFile(),
                    new ProcessList(
                            formerOwner,
                            OPTIONS,
                            List.of(new ProcessList.Child("kafka", StopOrder.KAFKA, formerOwner))));
            Files.createFile(home.lockFile());

            assertThat(LocalStack.down(home)).isFalse();

            assertThat(ProcessId.of(bystander.pid()).alive()).isTrue();
            assertThat(home.processListFile()).doesNotExist();
        } finally {
            bystander.destroyForcibly();
        }
    }

    @Test
    void aProgramThatNeverGetsReadyIsNamed() throws Exception {
        Supervisor supervisor =
                new Supervisor(home, OPTIONS, List.of(new NeverReady("slow", StopOrder.SERVICES)), notice -> {});
        try {
            assertThatThrownBy(() -> supervisor.start(Duration.ZERO)).hasMessageStartingWith("slow is not ready after");
            assertThat(home.readStackFile()).isEmpty();
        } finally {
            supervisor.stop();
        }
    }

    @Test
    void restartsBackOffUpToABound() {
        assertThat(IntStream.of(0, 1, 2, 6, Integer.MAX_VALUE).mapToObj(ProcessRestarter::backoff))
                .map(Duration::toMillis)
                .containsExactly(250L, 500L, 1_000L, 10_000L, 10_000L);
    }

    @Test
    void rootWithNoWayToChangeUserIsToldWhatToDo() {
        List<Command> broken = List.of(Command.of(List.of("false")), Command.of(List.of(home.root() + "/absent")));
        assertThatThrownBy(() -> OrdinaryUser.firstThatWorks(broken, home)).hasMessageEndingWith("as an ordinary user");
    }

    @Test
    void aFolderThatUsersShareIsNotTakenForAHome() throws Exception {
        new ProcessBuilder("chmod", "1777", home.root().toString()).start().waitFor();
        assertThatThrownBy(home::create).hasMessageContaining("is shared with other users");
    }

    @Test
    void onlyTheCloudsOwnVariablesCountAsAmbientIdentity() {
        assertThat(ServiceProgram.ambientIdentity(
                        Map.of("AWS_PROFILE", "prod", "MUSTER_TOKEN", "t", "QUARKUS_PROFILE", "dev")))
                .containsOnlyKeys("AWS_PROFILE");
    }
}
