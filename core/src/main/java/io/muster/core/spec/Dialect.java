package io.muster.core.spec;

import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.muster.core.files.Fields;
import io.muster.core.files.Keys;
import io.muster.core.json.Json;
import io.muster.core.text.Texts;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * One cloud's reading of a fleet entry. What the cloud cannot honour is refused here, and never ignored later. Each is listed
 * in {@code META-INF/services}, and has its cloud's {@code rules.yaml} beside it.
 */
public interface Dialect {
    CloudKind cloud();

    /** The keys of the mapping under the cloud's own key. */
    Keys keys();

    Class<? extends CloudOptions> optionsType();
    /** Reads the mapping under the cloud's own key. */
    CloudOptions options(Fields own, Vault vault);

    /** The reverse of {@link #options}. The default suits a record whose components are named as the keys are. */
    default ObjectNode write(CloudOptions options) {
        ObjectNode keys = Json.MAPPER.<ObjectNode>valueToTree(options).without("cloud");
        keys.properties()
                .removeIf(key -> key.getValue().equals(BooleanNode.FALSE)
                        || (key.getValue().isContainerNode() && key.getValue().isEmpty()));
        return keys;
    }

    /** Notes on {@code entry} whatever the cloud would not accept. */
    void check(MachineSpec spec, Fields entry);

    /** The same for its labels, which a claim can add to later. */
    default void checkLabels(MachineSpec spec, Fields entry) {}

    int maxUserDataBytes();

    /** What the cloud shows of the machine that an instance was made for. Several machines may have the same. */
    default String nameInCloud(String machine, Map<String, String> labels) {
        return machine;
    }

    /** For what a create needs. An entry that adopts makes none. */
    static void require(Fields entry, CloudKind cloud, String... keys) {
        if (entry.has("adopt")) {
            return;
        }
        for (String key : keys) {
            entry.require(key, "`" + key + "` is required on " + cloud.id());
        }
    }

    /** Refuses the labels whose key does not match {@code keys}, or whose value is too long. */
    static void checkLabels(MachineSpec spec, Fields entry, Pattern keys, String rule, int maxValue) {
        spec.labels().forEach((key, value) -> {
            String label = "label " + Texts.quoted(key) + " cannot be set on "
                    + spec.cloud().id();
            if (!keys.matcher(key).matches()) {
                entry.refuse("labels", label + ", where a key has " + rule);
            }
            if (value.length() > maxValue) {
                entry.refuse("labels", label + ", where a value has at most " + maxValue + " characters");
            }
        });
    }
}
