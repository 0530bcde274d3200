package io.muster.simulator.maas;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.muster.simulator.http.Query;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/** The filters of a list, and the constraints of an allocation. */
final class Constraints {
    private static final Set<String> OPTIONS = Set.of("op", "agent_name", "comment", "dry_run");
    private static final Map<String, Function<Node, String>> SHARED = Map.of(
            "system_id", node -> node.systemId,
            "zone", node -> node.zone,
            "pool", node -> node.pool,
            "owner", node -> requireNonNullElse(node.owner, ""));
    private static final Map<String, Function<Node, String>> OF_LISTS = Map.of(
            "id", node -> node.systemId,
            "hostname", node -> node.hostname,
            "agent_name", node -> node.agentName,
            "status", node -> node.status.shortLabel());
    private static final Map<String, Function<Node, String>> OF_ALLOCATIONS = Map.of("name", node -> node.hostname);

    private Constraints() {}

    static Predicate<Node> ofList(Form form) {
        return all(form, OF_LISTS);
    }

    static Predicate<Node> ofAllocation(Form form) {
        return all(form, OF_ALLOCATIONS);
    }

    static String noneAvailable(Form form) {
        Query given = form.values();
        if (form.text("system_id").isPresent()) {
            return "No machine with system ID " + form.required("system_id") + " available.";
        }
        String resolved = given.names().stream()
                .filter(name -> !OPTIONS.contains(name))
                .map(name -> name + "=" + String.join(",", given.all(name)))
                .collect(joining(" "));
        String asked = given.names().stream()
                .filter(name -> !name.equals("op"))
                .map(name -> "('" + name + "', ['" + String.join("', '", given.all(name)) + "'])")
                .collect(joining(", ", "[", "]"));
        return resolved.isEmpty()
                ? "No machine available."
                : "No available machine matches constraints: " + asked + " (resolved to \"" + resolved + "\")";
    }

    private static Predicate<Node> all(Form form, Map<String, Function<Node, String>> own) {
        return form.values().names().stream().map(name -> one(form, name, own)).reduce(node -> true, Predicate::and);
    }

    private static Predicate<Node> one(Form form, String name, Map<String, Function<Node, String>> own) {
        List<String> values = form.values().all(name);
        Function<Node, String> field = own.containsKey(name) ? own.get(name) : SHARED.get(name);
        if (field != null) {
            return node -> values.contains(field.apply(node));
        }
        if (OPTIONS.contains(name)) {
            return node -> true;
        }
        return switch (name) {
            case "tags" -> node -> node.tags.containsAll(values);
            case "cpu_count" -> node -> node.cores >= form.requiredNumber(name);
            case "mem" -> node -> node.memoryMib >= form.requiredNumber(name);
            default -> throw Form.invalid(name, "No such constraint.");
        };
    }
}
