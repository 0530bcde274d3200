package io.muster.stack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DetachedStackIT {
    @TempDir
    private Path folder;

    private Installation installation;
    private StackHome home;
    private StackOptions options;

    @BeforeEach
    void install() throws Exception {
        installation = StandIn.install(folder.resolve("my checkout"));
        home = new StackHome(folder.resolve("my home, too"));
        options = StackOptions.simulated(LocalStack.freePort());
    }

    @AfterEach
    void down() throws InterruptedException {
        LocalStack.down(home);
    }

    @Test
    void downStopsInOrderAndUpOnAnotherPortFindsAllTheData() throws Exception {
        StackClient client = new StackClient(home);
        DetachedStack.start(installation, home, options);
        String token = home.readToken();
        client.createTopicWith("kept", "a record");
        client.sql("status", "CREATE TABLE kept AS SELECT 'a row' AS note");
        List<ProcessId> processes = processes();
        StackOptions elsewhere = new StackOptions(
                LocalStack.freePort(),
                Files.writeString(folder.resolve("mine.yaml"), "my accounts").toString());
        assertAlreadyRunning(options, true);
        assertAlreadyRunning(elsewhere, false);

        assertThat(LocalStack.down(home)).isTrue();

        assertNothingIsLeft(processes);
        assertThat(home.root().resolve("stops")).hasContent("simulator=true kafka=true postgres=true");
        assertThat(LocalStack.down(home)).isFalse();

        StackFile again = DetachedStack.start(installation, home, elsewhere);

        assertThat(again.simulator()).isNull();
        assertThat(again.pids()).doesNotContainKey("simulator");
        assertThat(home.log("provisioner-service")).content().contains("read my accounts");
        assertThat(home.readToken()).isEqualTo(token);
        assertThat(client.firstValue("kept")).isEqualTo("a record");
        assertThat(client.sql("status", "SELECT note FROM kept")).isEqualTo("a row");
    }

    @Test
    void theOrphansOfAKilledSupervisorAreStoppedByTheNextUpOrDown() throws Exception {
        DetachedStack.start(installation, home, options);
        List<ProcessId> first = killSupervisor();

        DetachedStack.start(installation, home, options);

        assertThat(first).noneMatch(ProcessId::alive);
        List<ProcessId> second = killSupervisor();

        assertThat(LocalStack.down(home)).isTrue();

        assertNothingIsLeft(second);
    }

    @Test
    void aProgramThatKeepsDyingFailsTheStartWithItsLastWordsAndLeavesNothingRunning() throws Exception {
        home.create();
        Files.createFile(home.root().resolve("classifier.broken"));

        assertThatThrownBy(() -> DetachedStack.start(installation, home, options))
                .hasMessageStartingWith("classifier-service could not start (exit status 1)")
                .hasMessageEndingWith("IllegalStateException: classifier was told to fail");

        assertNothingIsLeft(List.of());
    }

    private void assertAlreadyRunning(StackOptions wanted, boolean same) {
        assertThatThrownBy(() -> DetachedStack.start(installation, home, wanted))
                .isInstanceOfSatisfying(
                        AlreadyRunningException.class,
                        e -> assertThat(e.sameStack()).isEqualTo(same))
                .hasMessageContaining("already running at http://127.0.0.1:" + options.port());
    }

    private List<ProcessId> killSupervisor() throws InterruptedException {
        List<ProcessId> processes = processes();
        ProcessList.read(home).orElseThrow().supervisor().kill();
        assertThat(processes).filteredOn(ProcessId::alive).hasSize(7);
        return processes;
    }

    private List<ProcessId> processes() {
        ProcessList processes = ProcessList.read(home).orElseThrow();
        return Stream.concat(
                        Stream.of(processes.supervisor()),
                        processes.children().stream().map(ProcessList.Child::process))
                .toList();
    }

    private void assertNothingIsLeft(List<ProcessId> processes) {
        assertThat(processes).noneMatch(ProcessId::alive);
        assertThat(ProcessHandle.allProcesses()
                        .map(process -> process.info().commandLine().orElse("")))
                .noneMatch(commandLine -> commandLine.contains(folder.toString()));
        assertThat(IntStream.range(options.port(), options.port() + Ports.COUNT))
                .allMatch(Ports::isFree);
        assertThat(home.stackFile()).doesNotExist();
    }
}
