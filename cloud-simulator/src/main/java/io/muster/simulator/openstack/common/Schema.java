package io.muster.simulator.openstack.common;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.re2j.Pattern;
import io.muster.simulator.cloud.Call;
import io.muster.simulator.http.Json;
import io.muster.simulator.http.Refusal;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Checks a request body. Nova and Cinder pass on the words of Python's jsonschema, Python literals and all, and
 * clients read them; a Java validator would word them differently.
 */
public interface Schema {
    Schema ANYTHING = (field, value) -> {};

    /** Throws a 400 for the first thing that is wrong. */
    void check(String field, JsonNode value);

    default Schema and(Schema next) {
        return (field, value) -> {
            check(field, value);
            next.check(field, value);
        };
    }

    default Schema orNull() {
        return (field, value) -> {
            if (!value.isNull()) {
                check(field, value);
            }
        };
    }

    static Schema rule(Predicate<JsonNode> holds, String complaint) {
        return (field, value) -> {
            if (!holds.test(value)) {
                throw invalid(field, value, python(value) + " " + complaint);
            }
        };
    }

    static Schema string(int shortest, int longest) {
        return rule(JsonNode::isTextual, "is not of type 'string'")
                .and(rule(value -> length(value) >= shortest, "is too short"))
                .and(rule(value -> length(value) <= longest, "is too long"));
    }

    static Schema matching(String regex) {
        Pattern pattern = Pattern.compile(regex);
        return rule(value -> pattern.matches(value.asText()), "does not match '" + regex + "'");
    }

    static Schema oneOf(String... choices) {
        List<String> allowed = List.of(choices);
        return rule(value -> allowed.contains(value.asText()), "is not one of " + python(Json.tree(allowed)));
    }

    /** A whole number, which may come as a string. */
    static Schema integer(int least) {
        return rule(value -> value.asText().matches("-?\\d{1,9}"), "is not of type 'integer'")
                .and(rule(value -> value.asInt() >= least, "is less than the minimum of " + least));
    }

    static Schema bool() {
        return oneOf("true", "True", "false", "False");
    }

    static Schema uuid() {
        Pattern uuid = Pattern.compile("(?i)[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}");
        return rule(value -> uuid.matches(value.asText()), "is not a 'uuid'");
    }

    static Schema anyOf(Schema first, Schema second) {
        return rule(
                value -> accepts(first, value) || accepts(second, value),
                "is not valid under any of the given schemas");
    }

    static Schema array(Schema items, int most) {
        return rule(JsonNode::isArray, "is not of type 'array'")
                .and(rule(value -> value.size() <= most, "is too long"))
                .and((field, value) -> {
                    for (int i = 0; i < value.size(); i++) {
                        items.check(String.valueOf(i), value.get(i));
                    }
                });
    }

    /** An object with these members and no others. */
    static Schema object(Map<String, Schema> members, String... required) {
        return openObject(members, required).and((field, value) -> {
            for (Map.Entry<String, JsonNode> member : value.properties()) {
                if (!members.containsKey(member.getKey())) {
                    throw invalid(
                            field,
                            value,
                            "Additional properties are not allowed ('" + member.getKey() + "' was unexpected)");
                }
            }
        });
    }

    /** An object whose unknown members are ignored. */
    static Schema openObject(Map<String, Schema> members, String... required) {
        return rule(JsonNode::isObject, "is not of type 'object'").and((field, value) -> {
            value.properties()
                    .forEach(member ->
                            members.getOrDefault(member.getKey(), ANYTHING).check(member.getKey(), member.getValue()));
            for (String name : required) {
                if (!value.has(name)) {
                    throw invalid(field, value, "'" + name + "' is a required property");
                }
            }
        });
    }

    static Schema metadata() {
        Pattern keys = Pattern.compile("[a-zA-Z0-9_:. -]{1,255}");
        Schema values = string(0, 255);
        return rule(JsonNode::isObject, "is not of type 'object'").and((field, value) -> {
            for (Map.Entry<String, JsonNode> item : value.properties()) {
                if (!keys.matches(item.getKey())) {
                    throw invalid(
                            field,
                            value,
                            "'" + item.getKey() + "' does not match any of the regexes: '^[a-zA-Z0-9-_:. ]{1,255}$'");
                }
                values.check(item.getKey(), item.getValue());
            }
        });
    }

    /** The body's member of this name, once it has passed. */
    default JsonNode read(Call call, String member) {
        JsonNode body = call.json();
        if (!body.has(member)) {
            throw new Refusal(400, "'" + member + "' is a required property");
        }
        check(member, body.get(member));
        return body.get(member);
    }

    private static boolean accepts(Schema schema, JsonNode value) {
        try {
            schema.check("", value);
            return true;
        } catch (Refusal refused) {
            return false;
        }
    }

    private static long length(JsonNode text) {
        return text.asText().codePoints().count();
    }

    private static Refusal invalid(String field, JsonNode value, String complaint) {
        String shown = value.isTextual() ? value.asText() : python(value);
        return new Refusal(400, "Invalid input for field/attribute " + field + ". Value: " + shown + ". " + complaint);
    }

    private static String python(JsonNode value) {
        return switch (value.getNodeType()) {
            case STRING -> "'" + value.asText() + "'";
            case BOOLEAN -> value.asBoolean() ? "True" : "False";
            case NULL -> "None";
            case ARRAY -> Json.elements(value).map(Schema::python).collect(Collectors.joining(", ", "[", "]"));
            case OBJECT ->
                value.properties().stream()
                        .map(member -> "'" + member.getKey() + "': " + python(member.getValue()))
                        .collect(Collectors.joining(", ", "{", "}"));
            default -> value.asText();
        };
    }
}
