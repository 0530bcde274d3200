package io.muster.system.kubernetes;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.muster.system.Program;
import io.muster.system.Stack;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A namespace that enforces the {@code restricted} Pod Security level, used through Helm and kubectl. */
record Namespace(ApiServer server, String name) {
    static final Path CHART = Program.CHECKOUT.resolve("deploy/helm/muster");
    static final String EXAMPLE_VALUES = "--values=" + CHART.resolveSibling("example-values.yaml");

    static Namespace create(ApiServer server, String name) {
        Namespace namespace = new Namespace(server, name);
        namespace.kubectl("create", "namespace", name);
        namespace.kubectl("label", "namespace", name, "pod-security.kubernetes.io/enforce=restricted");
        return namespace;
    }

    Program.Result helm(String... arguments) {
        return run("", "helm", arguments);
    }

    /** Installs or upgrades the release {@code muster}, with the example's values under those of the {@code options}. */
    Program.Result deploy(String command, String... options) {
        List<String> all = new ArrayList<>(List.of(command, "muster", CHART.toString(), EXAMPLE_VALUES));
        all.addAll(List.of(options));
        return helm(all.toArray(String[]::new));
    }

    String kubectl(String... arguments) {
        return run("", "kubectl", arguments).succeeded().out();
    }

    JsonNode get(String kind, String object) {
        return Stack.parse(kubectl("get", kind, object, "--output=json"));
    }

    /** By name. */
    Map<String, JsonNode> all(String kinds) {
        Map<String, JsonNode> objects = new TreeMap<>();
        Stack.parse(kubectl("get", kinds, "--output=json"))
                .required("items")
                .forEach(object -> objects.put(object.at("/metadata/name").asText(), object));
        return objects;
    }

    /** Does what the Deployment's controller would, and prints the Pod. Pod Security refuses only Pods, never their templates. */
    Program.Result createPod(JsonNode deployment) {
        ObjectNode pod = deployment.at("/spec/template").deepCopy();
        pod.put("apiVersion", "v1").put("kind", "Pod");
        pod.withObject("/metadata")
                .put("generateName", deployment.at("/metadata/name").asText() + "-");
        return run(pod.toString(), "kubectl", "create", "--filename=-", "--output=json");
    }

    /** One Pod of each Deployment as it was admitted, by the Deployment's name. */
    Map<String, JsonNode> createPods() {
        Map<String, JsonNode> pods = all("deployments");
        pods.replaceAll((key, deployment) ->
                Stack.parse(createPod(deployment).succeeded().out()));
        return pods;
    }

    /** {@code selector} is a map of labels. */
    static boolean selects(JsonNode selector, JsonNode pod) {
        return selector.propertyStream()
                .allMatch(label ->
                        label.getValue().equals(pod.at("/metadata/labels").path(label.getKey())));
    }

    private Program.Result run(String input, String program, String... arguments) {
        List<String> all = new ArrayList<>(List.of(arguments));
        all.add("--namespace=" + name);
        return server.run(input, program, all);
    }
}
