package io.muster.clouds.azure;

import io.muster.clouds.common.calls.Call;
import io.muster.clouds.common.calls.Url;
import io.muster.core.diagnosis.Operation;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Changes tags through the tags API, which leaves other people's tags alone and does not update the resource itself. */
record Tags(Arm arm) {
    private static final String VERSION = "2021-04-01";

    record Patch(String operation, Values properties) {}

    record Values(Map<String, String> tags) {}

    void merge(Part part, Resource resource, Map<String, String> wanted) {
        change(part, resource, Set.of(), wanted);
    }

    void delete(Part part, Resource resource, Set<String> names) {
        change(part, resource, names, Map.of());
    }

    /** It writes nothing if the resource is as wanted already. */
    void change(Part part, Resource resource, Set<String> unwanted, Map<String, String> wanted) {
        Map<String, String> current = resource.tagMap();
        Map<String, String> dropped = new TreeMap<>();
        unwanted.stream().filter(current::containsKey).forEach(name -> dropped.put(name, current.remove(name)));
        Map<String, String> added = new TreeMap<>(wanted);
        added.entrySet().removeIf(tag -> tag.getValue().equals(current.get(tag.getKey())));
        if (part.kind() == Part.Kind.DISK && !dropped.isEmpty() && !added.isEmpty()) {
            // A disk is still busy with one patch when it has answered, and would refuse a second.
            current.putAll(added);
            patch(part, "Replace", current);
        } else {
            patch(part, "Delete", dropped);
            patch(part, "Merge", added);
        }
    }

    private void patch(Part part, String operation, Map<String, String> tags) {
        if (!tags.isEmpty()) {
            Url url = arm.url(part.id() + "/providers/Microsoft.Resources/tags/default", VERSION);
            arm.send(Call.of(Operation.CONFIGURE, "PATCH", url).withJson(new Patch(operation, new Values(tags))));
        }
    }
}
