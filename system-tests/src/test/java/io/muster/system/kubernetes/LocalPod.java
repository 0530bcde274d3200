package io.muster.system.kubernetes;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.muster.system.Program;
import io.muster.system.Stack;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.awaitility.Awaitility;

/**
 * A Pod's container as a process of this machine, with the Pod's command and environment and nothing else. Only what
 * names a place is changed:
 *
 * <ul>
 *   <li>{@code java} and {@code /app} are this JDK's and this build's, for the module that the image is named after;
 *   <li>a mount's path is a folder of {@link PodVolumes};
 *   <li>the address {@code 0.0.0.0} and the container's port are loopback and a free port;
 *   <li>a Service's address is that of the Pod which it selects.
 * </ul>
 */
final class LocalPod implements AutoCloseable {
    final PodVolumes volumes;

    /** It stands in for the image's, which is read-only. */
    final Path workingFolder;

    private final JsonNode pod;
    private final JsonNode container;
    private final int port;
    private final Path log;
    private Process process;

    LocalPod(Namespace namespace, JsonNode pod, Path parent, int port) throws IOException {
        this.pod = pod;
        this.port = port;
        container = pod.requiredAt("/spec/containers/0");
        Path folder = parent.resolve(pod.at("/metadata/name").asText());
        workingFolder = Files.createDirectories(folder.resolve("work"));
        log = folder.resolve("log");
        volumes = new PodVolumes(namespace, pod, folder.resolve("volumes"));
        volumes.write();
    }

    /** The URL in the cluster of each of the Services that select this Pod, with the one here. */
    Map<String, String> urlsBehind(Collection<JsonNode> services) {
        Map<String, String> urls = new HashMap<>();
        for (JsonNode service : services) {
            if (Namespace.selects(service.requiredAt("/spec/selector"), pod)) {
                JsonNode exposed = service.requiredAt("/spec/ports/0");
                urls.put(
                        "http://" + service.at("/metadata/name").asText() + ":" + exposed.required("port"),
                        url(exposed.required("targetPort")));
            }
        }
        return urls;
    }

    void start(Map<String, String> serviceUrls) throws IOException {
        assertThat(List.of("args", "envFrom")).as("what is not resolved here").noneMatch(container::has);
        Map<String, String> places = places(serviceUrls);
        ProcessBuilder builder = new ProcessBuilder(container
                        .required("command")
                        .valueStream()
                        .map(word -> local(word.asText(), places))
                        .toList())
                .directory(workingFolder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        builder.environment().clear();
        for (JsonNode variable : container.required("env")) {
            builder.environment().put(variable.required("name").asText(), local(valueOf(variable), places));
        }
        process = builder.start();
    }

    /** The HTTP status that a probe such as {@code livenessProbe} gets, or 0. */
    int probe(String probe) {
        JsonNode call = container.required(probe).required("httpGet");
        return Stack.callAt(url(call.required("port")) + call.required("path").asText(), "GET", "")
                .status();
    }

    /** Waits for as long as the startup probe would. */
    void awaitStart() {
        JsonNode probe = container.required("startupProbe");
        Awaitility.await()
                .atMost(Duration.ofSeconds(probe.required("periodSeconds").asLong()
                        * probe.required("failureThreshold").asLong()))
                .pollInterval(Duration.ofSeconds(1))
                .failFast("it has exited; see " + log, () -> !process.isAlive())
                .until(() -> probe("startupProbe") == 200);
    }

    /** Sends SIGTERM, and says whether the process ended within the Pod's grace, less what its preStop takes of that. */
    boolean stopsInTime() throws InterruptedException {
        process.destroy();
        return process.waitFor(
                pod.requiredAt("/spec/terminationGracePeriodSeconds").asLong()
                        - container.at("/lifecycle/preStop/sleep/seconds").asLong(),
                TimeUnit.SECONDS);
    }

    String name() {
        return pod.at("/metadata/name").asText();
    }

    @Override
    public void close() {
        if (process != null) {
            process.destroyForcibly().onExit().join();
        }
    }

    private String url(JsonNode portName) {
        assertThat(portName).isEqualTo(container.requiredAt("/ports/0/name"));
        return "http://127.0.0.1:" + port;
    }

    private String valueOf(JsonNode variable) {
        if (variable.has("value")) {
            return variable.get("value").asText();
        }
        String field = variable.requiredAt("/valueFrom/fieldRef/fieldPath").asText();
        return pod.requiredAt("/" + field.replace('.', '/')).asText();
    }

    private Map<String, String> places(Map<String, String> serviceUrls) {
        String module = container.required("image").asText().replaceAll(".*/|:[^/]*$", "");
        Map<String, String> places = new HashMap<>(serviceUrls);
        places.put("java", Program.ofThisJdk("java"));
        places.put(
                "/app", Program.CHECKOUT.resolve(module + "/target/quarkus-app").toString());
        places.put("0.0.0.0", "127.0.0.1");
        places.put(container.requiredAt("/ports/0/containerPort").asText(), String.valueOf(port));
        for (JsonNode mount : container.required("volumeMounts")) {
            places.put(
                    mount.required("mountPath").asText(),
                    volumes.of(mount.required("name").asText()).toString());
        }
        return places;
    }

    private static String local(String text, Map<String, String> places) {
        return places.keySet().stream()
                .filter(place -> text.equals(place) || text.startsWith(place + "/"))
                .findFirst()
                .map(place -> places.get(place) + text.substring(place.length()))
                .orElse(text);
    }
}
