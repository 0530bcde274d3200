package io.muster.system.kubernetes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;

/** A Pod's volumes as folders of this machine, filled from the API server and laid out as a kubelet does it. */
record PodVolumes(Namespace namespace, JsonNode pod, Path folder) {
    private static final String CURRENT = "..data";

    Path of(String volume) {
        return folder.resolve(volume);
    }

    /** Writes them, or brings them up to date. */
    void write() throws IOException {
        for (JsonNode volume : pod.at("/spec/volumes")) {
            Path root = Files.createDirectories(of(volume.required("name").asText()));
            if (!volume.has("emptyDir")) {
                Map<String, byte[]> files = new HashMap<>();
                volume.requiredAt("/projected/sources").forEach(source -> files.putAll(read(source)));
                swapIn(root, files);
            }
        }
    }

    /** Each file is a link through {@code ..data}, which is itself a link and changes in one step. */
    private static void swapIn(Path root, Map<String, byte[]> files) throws IOException {
        Path version = Files.createTempDirectory(root, "..");
        for (Map.Entry<String, byte[]> file : files.entrySet()) {
            Files.write(version.resolve(file.getKey()), file.getValue());
        }
        Path link = Files.createSymbolicLink(root.resolve("..data_tmp"), version.getFileName());
        Files.move(link, root.resolve(CURRENT), StandardCopyOption.ATOMIC_MOVE);
        for (String name : files.keySet()) {
            if (!Files.isSymbolicLink(root.resolve(name))) {
                Files.createSymbolicLink(root.resolve(name), Path.of(CURRENT, name));
            }
        }
    }

    private Map<String, byte[]> read(JsonNode source) {
        if (source.has("serviceAccountToken")) {
            JsonNode wanted = source.get("serviceAccountToken");
            String token = namespace.kubectl(
                    "create",
                    "token",
                    pod.at("/spec/serviceAccountName").asText(),
                    "--audience=" + wanted.required("audience").asText());
            return Map.of(wanted.required("path").asText(), token.strip().getBytes(UTF_8));
        }
        boolean secret = source.has("secret");
        JsonNode reference = source.required(secret ? "secret" : "configMap");
        Map<String, byte[]> all = new HashMap<>();
        namespace
                .get(secret ? "secret" : "configmap", reference.required("name").asText())
                .required("data")
                .forEachEntry((key, value) -> all.put(
                        key,
                        secret
                                ? Base64.getDecoder().decode(value.asText())
                                : value.asText().getBytes(UTF_8)));
        if (!reference.has("items")) {
            return all;
        }
        Map<String, byte[]> chosen = new HashMap<>();
        for (JsonNode item : reference.get("items")) {
            String key = item.required("key").asText();
            assertThat(all).containsKey(key);
            chosen.put(item.required("path").asText(), all.get(key));
        }
        return chosen;
    }
}
