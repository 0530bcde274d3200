package io.muster.cli.export;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import io.muster.cli.client.CommandException;
import io.muster.core.files.Encodings;
import io.muster.core.json.Json;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import java.util.regex.Pattern;

/** Reads the JSON of a Terraform or OpenTofu state, or says what else the file is. It holds secrets, so no error quotes it. */
final class StateFile {
    private static final int FORMAT = 4;
    private static final int MAX_MIB = 128;
    private static final String PULL = "give the output of `terraform state pull`";
    private static final String PLAN = "is a plan, not a state; " + PULL;
    private static final String FLEET = "is a fleet file, not a state; `muster apply` takes those";
    private static final String ENCRYPTED = "is encrypted; give the output of `tofu state pull`, or decrypt it";

    private static final Pattern FLEET_KEY = Pattern.compile("(?m)^(fleet|machines):");
    private static final Pattern BLOCK = Pattern.compile("(?m)^(resource|module|provider|terraform) [^\\n{]{0,200}\\{");

    private final String name;

    private StateFile(String name) {
        this.name = name;
    }

    /** Either a state of format 4, or the output of {@code show -json}. The name - stands for standard input. */
    static JsonNode read(String name, InputStream standardInput) {
        try {
            if (name.equals("-")) {
                return new StateFile("standard input").read(standardInput);
            }
            try (InputStream in = new FileInputStream(name)) {
                return new StateFile(name).read(in);
            }
        } catch (IOException e) {
            throw new CommandException("cannot read " + e.getMessage());
        }
    }

    static boolean isShown(JsonNode state) {
        return state.has("format_version");
    }

    private JsonNode read(InputStream in) throws IOException {
        byte[] bytes = in.readNBytes(MAX_MIB * 1024 * 1024 + 1);
        if (bytes.length > MAX_MIB * 1024 * 1024) {
            throw refusal("is larger than " + MAX_MIB + " MiB");
        }
        // Ids are ASCII, so a stray byte in a value that is not read does no harm.
        String text = Encodings.decodeLoosely(bytes);
        if (text.isBlank()) {
            throw refusal("is empty; with a remote backend, " + PULL);
        }
        try {
            JsonNode state = Json.MAPPER
                    .reader()
                    .with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                    .readTree(text);
            whyNoState(state).ifPresent(why -> {
                throw refusal(why);
            });
            return state;
        } catch (JsonProcessingException e) {
            throw refusal(whyNoJson(text, e));
        }
    }

    private static String whyNoJson(String text, JsonProcessingException failure) {
        // A saved plan is a zip archive.
        if (text.startsWith("PK\3\4")) {
            return "is a saved plan or another zip archive, not a state; " + PULL;
        }
        if (FLEET_KEY.matcher(text).find()) {
            return FLEET;
        }
        if (BLOCK.matcher(text).find()) {
            return "is a configuration, or what `show` prints without -json; " + PULL;
        }
        JsonLocation where = failure.getLocation();
        return (failure instanceof JsonEOFException ? "is cut short" : "is not one JSON document")
                + (where == null ? "" : " (line " + where.getLineNr() + ")") + "; " + PULL;
    }

    private static Optional<String> whyNoState(JsonNode json) {
        JsonNode version = json.path("version");
        if (json.has("encrypted_data") || json.has("sops")) {
            return Optional.of(ENCRYPTED);
        }
        if (json.has("planned_values") || json.has("resource_changes")) {
            return Optional.of(PLAN);
        }
        if (json.has("backend")) {
            return Optional.of("only says which backend has the state; " + PULL);
        }
        if (json.has("machines") || json.has("fleet")) {
            return Optional.of(FLEET);
        }
        // Other commands' JSON has a `format_version` too. That of an empty state has nothing else.
        if (isShown(json) && (json.has("values") || json.size() == 1)) {
            return json.path("format_version").asText().matches("[01]\\.\\d+")
                    ? Optional.empty()
                    : Optional.of("has a `format_version` that this release does not know; " + PULL);
        }
        if (version.isInt() && version.asInt() != FORMAT && json.has("serial")) {
            return Optional.of("has state format " + version.asInt() + ", and only format " + FORMAT + " is read"
                    + (version.asInt() < FORMAT
                            ? "; Terraform 0.12 and later upgrade it in `terraform state pull`"
                            : ""));
        }
        return version.asInt() == FORMAT && json.path("resources").isArray()
                ? Optional.empty()
                : Optional.of("is not a state of Terraform or OpenTofu; " + PULL);
    }

    private CommandException refusal(String why) {
        return new CommandException(name + " " + why);
    }
}
