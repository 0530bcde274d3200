package io.muster.system;

import static io.muster.system.Stack.fleet;
import static io.muster.system.Stack.items;
import static io.muster.system.Stack.soon;
import static io.muster.system.Stack.texts;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.muster.simulator.control.Effect;
import io.muster.simulator.control.Fault;
import io.muster.simulator.openstack.control.OpenStackLedger;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("crash")
@OwnStack
class BackupIT {
    private static final String USER_DATA = "#!/bin/sh hush-hush";
    private static final String WITH_USER_DATA = "\"userData\": \"" + USER_DATA + "\"";
    private static final List<String> SERVICES =
            Stream.of(Service.values()).map(Service::module).toList();

    @TempDir
    Path folder;

    private String file;
    private String accounts;

    @Test
    void aBackupFromTheMiddleOf200CreatesGivesNoMachineASecondInstance() throws IOException {
        file = folder.resolve("monday").toString();
        try (Stack original = Stack.create()) {
            accounts = original.home.resolve("simulator/accounts.yaml").toString();
            startWithATrimmedLog(original);
            backUpInTheMiddle(original);
            original.awaitAll("web", 200, "provisioned");
            original.apply(fleet("late", 1));
            original.awaitAll("late", 1, "provisioned");
            original.muster("destroy", "old-2", "--yes", "--wait").succeeded();
            SERVICES.forEach(original.processes()::freeze);
            try {
                restoreToAnEmptyHome(original);
                restoreToOnesOwnKafka();
                restoreToARunningStackAfterAnInterruption();
            } finally {
                SERVICES.forEach(original.processes()::thaw);
            }
        }
    }

    private static void startWithATrimmedLog(Stack stack) throws IOException {
        Files.createDirectories(stack.home.resolve("config"));
        stack.write("config/application.properties", "MUSTER_KEEP_HISTORY=10s");
        stack.up();
        new Clouds(stack).makeRoom(0);
        stack.apply(fleet("old", 2, WITH_USER_DATA));
        stack.awaitAll("old", 2, "provisioned");
        soon().until(() -> new Topics(stack).read("muster.events").size() <= 2);
        stack.write("config/application.properties", "");
        stack.processes().terminate("request-service");
        soon().until(() -> stack.get("/q/health/ready").status() == 200);
    }

    private void backUpInTheMiddle(Stack stack) throws IOException {
        var cloud = stack.simulator().openStack();
        cloud.inject(Fault.always("nova.createServer", new Effect.DelayReply(Duration.ofSeconds(3))));
        new Topics(stack).publish("muster.requests", null, fleet("web", 200, WITH_USER_DATA));
        soon().until(() -> stack.servers("web").size() >= 20);
        JsonNode backup = stack.muster("backup", file, "--json").succeeded().json();
        assertThat(stack.servers("web")).hasSizeLessThan(190);
        cloud.clearFaults();

        assertThat(backup.path("keyFile").asText()).isEqualTo(file + ".key");
        assertThat(List.of(file, file + ".key"))
                .allSatisfy(name -> assertThat(Files.getPosixFilePermissions(Path.of(name)))
                        .isEqualTo(PosixFilePermissions.fromString("rw-------")));
        try (var text = new GZIPInputStream(Files.newInputStream(Path.of(file)))) {
            assertThat(new String(text.readAllBytes(), UTF_8))
                    .contains("io.muster.AttemptStarted", "Snapshot", "requestOffset")
                    .doesNotContain("hush-hush", stack.read("secrets/key"));
        }
        stack.write("tokens/viewer.read", "a-token-that-may-only-read-0123456789");
        soon().until(() -> stack.callAs("a-token-that-may-only-read-0123456789", "GET", "/v1/backup", "")
                        .status()
                == 403);
    }

    private void restoreToAnEmptyHome(Stack original) {
        try (Stack stack = Stack.create()) {
            JsonNode report = stack.muster("restore", file, "--port", "" + stack.port, "--accounts", accounts, "--json")
                    .succeeded()
                    .json()
                    .path("report");

            assertThat(report.path("unchecked")).isEmpty();
            assertThat(report.path("paused")).hasSize(4);
            assertThat(texts(report.path("gone"), "/machine")).containsExactly("old-2");
            assertThat(texts(report.path("strays"), "/name")).containsExactly("late-1");
            assertThat(report.path("adoptions").size()).isBetween(10, 180);
            assertThat(texts(stack.get("/v1/audit").json().path("entries"), "/fleet"))
                    .contains("web");
            for (JsonNode adoption : items(report.path("adoptions")).subList(0, 2)) {
                stack.muster(adoption.path("command")
                                .asText()
                                .replaceFirst("muster ", "")
                                .split(" "))
                        .succeeded();
            }
            stack.rebuild("provisioner");
            stack.muster("resume", "sim-openstack").succeeded();
            soon().untilAsserted(() -> assertThat(stack.machines("web"))
                    .filteredOn(machine -> !machine.path("phase").asText().equals("provisioned"))
                    .isNotEmpty()
                    .allMatch(machine -> machine.at("/error/message").asText().contains("--adopt")));
            System.out.println(stack.muster("restore", "--report").succeeded().out());
            stack.muster("restore", "--adopt", "--wait").succeeded();

            assertThat(texts(stack.awaitAll("web", 200, "provisioned"), "/instanceId"))
                    .containsExactlyInAnyOrderElementsOf(original.servers("web").stream()
                            .map(OpenStackLedger.ServerEntry::id)
                            .toList());
            assertThat(stack.musterApply(fleet("web", 200, WITH_USER_DATA), "--json")
                            .succeeded()
                            .json()
                            .path("machines"))
                    .hasSize(200)
                    .noneMatch(receipt -> receipt.path("changed").asBoolean());
            stack.awaitPhase("old-2", "failed");
            stack.muster("retry", "old-2", "--wait").succeeded();
            assertThat(original.servers("old"))
                    .hasSize(2)
                    .extracting(OpenStackLedger.ServerEntry::userData)
                    .containsOnly(original.servers("web").get(0).userData())
                    .doesNotContainNull();
            // It has the offset that the request for these machines had in the former topic.
            new Topics(stack).publish("muster.requests", null, "{stop: web-1}");
            stack.awaitPhase("web-1", "stopped");
            assertThat(stack.muster("restore", file).exited(1).err()).contains("has machines");
            assertThat(stack.machines("web")).hasSize(200);
            assertThat(original.servers("web")).hasSize(200);
        }
    }

    private void restoreToOnesOwnKafka() {
        try (Stack stack = Stack.start("--accounts", accounts)) {
            String[] restore = {"restore", file, "--kafka", stack.about("/kafka")};
            assertThat(stack.muster(restore).exited(1).err()).contains("stop every service");
            SERVICES.forEach(stack.processes()::freeze);
            try {
                soon().untilAsserted(() -> stack.muster(restore).succeeded());
            } finally {
                SERVICES.forEach(stack.processes()::kill);
            }
            soon().untilAsserted(() -> {
                JsonNode report = stack.muster("restore", "--report", "--json")
                        .succeeded()
                        .json();
                assertThat(report.path("paused")).hasSize(4);
                assertThat(stack.machines("web")).hasSize(200);
            });
        }
    }

    private void restoreToARunningStackAfterAnInterruption() throws IOException {
        Files.delete(Path.of(file + ".key"));
        try (Stack stack = Stack.start("--accounts", accounts)) {
            ProducerRecord<String, String> first = new ProducerRecord<>("muster.events", "/installation", "{}");
            first.headers().add("muster-restored-records", "500".getBytes(UTF_8));
            try (var producer =
                    new KafkaProducer<>(new Topics(stack).settings(), new StringSerializer(), new StringSerializer())) {
                assertThat(producer.send(first)).succeedsWithin(Duration.ofSeconds(30));
            }
            stack.processes().kill("classifier-service");
            soon().until(() -> stack.read("logs/classifier-service.log").contains("A restore has not ended"));

            Program.Result restored = stack.muster("restore", file).succeeded();

            System.out.println(restored.out() + restored.err());
            assertThat(restored.err()).contains("the backup's key was not given");
            assertThat(restored.out())
                    .contains("runs at http://127.0.0.1:" + stack.port, "muster resume sim-openstack");
            assertThat(stack.machines("web")).hasSize(200);
        }
    }
}
