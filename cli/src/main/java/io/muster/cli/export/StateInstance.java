package io.muster.cli.export;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import io.muster.cli.client.CommandException;
import io.muster.cli.view.Phrases;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * An instance that a Terraform or OpenTofu state records.
 *
 * @param address as {@code state rm} takes it
 * @param name the address without its type and the word {@code module}
 * @param id empty if the state has none, as for a spot request that is not fulfilled
 * @param deposed whether it has been replaced, and Terraform is still to destroy it
 */
record StateInstance(String address, String name, String id, boolean deposed) {
    /** The resource types that are instances, each with the attribute that holds the instance's id. */
    private static final Map<String, String> ID_ATTRIBUTES = Map.of(
            "openstack_compute_instance_v2", "id",
            "aws_instance", "id",
            "aws_spot_instance_request", "spot_instance_id",
            "azurerm_linux_virtual_machine", "id",
            "azurerm_windows_virtual_machine", "id",
            "azurerm_virtual_machine", "id",
            "maas_instance", "id");

    /** The instances of a state, and the types of its other resources. */
    record All(List<StateInstance> instances, SortedSet<String> otherTypes) {}

    /** One block of a saved state, with all its instances, or one instance in the output of {@code show -json}. */
    private record Resource(String module, JsonNode json) {
        String type() {
            return json.path("type").asText();
        }
    }

    /** Of what {@link StateFile} has read. It is an error if there is no instance. */
    static All allIn(JsonNode state) {
        boolean isShown = StateFile.isShown(state);
        Stream<Resource> resources = isShown
                ? inModule(state.path("values").path("root_module"))
                : state.path("resources")
                        .valueStream()
                        .map(json -> new Resource(json.path("module").asText(""), json));
        All all = new All(new ArrayList<>(), new TreeSet<>());
        for (Resource resource : resources
                .filter(each -> !each.json().path("mode").asText().equals("data"))
                .toList()) {
            if (ID_ATTRIBUTES.containsKey(resource.type())) {
                all.instances().addAll(isShown ? List.of(shown(resource)) : saved(resource));
            } else {
                all.otherTypes().add(resource.type());
            }
        }
        if (all.instances().isEmpty()) {
            throw new CommandException("the state has no instance"
                    + (all.otherTypes().isEmpty() ? "" : ", only " + Phrases.names(all.otherTypes().stream()))
                    + ". These resource types are read: " + String.join(", ", new TreeSet<>(ID_ATTRIBUTES.keySet())));
        }
        return all;
    }

    private static Stream<Resource> inModule(JsonNode module) {
        return Stream.concat(
                module.path("resources")
                        .valueStream()
                        .map(json -> new Resource(module.path("address").asText(""), json)),
                module.path("child_modules").valueStream().flatMap(StateInstance::inModule));
    }

    private static List<StateInstance> saved(Resource resource) {
        return resource.json()
                .path("instances")
                .valueStream()
                .map(instance -> of(
                        resource,
                        instance.path("index_key"),
                        // A resource that has not been refreshed since Terraform 0.11 still has the flat form.
                        instance.hasNonNull("attributes")
                                ? instance.path("attributes")
                                : instance.path("attributes_flat"),
                        instance.hasNonNull("deposed")))
                .toList();
    }

    private static StateInstance shown(Resource resource) {
        JsonNode json = resource.json();
        return of(resource, json.path("index"), json.path("values"), json.hasNonNull("deposed_key"));
    }

    private static StateInstance of(Resource resource, JsonNode index, JsonNode attributes, boolean deposed) {
        String type = resource.type();
        String prefix = resource.module().isEmpty() ? "" : resource.module() + ".";
        String name = resource.json().path("name").asText()
                + (index.isTextual() || index.isNumber() ? "[" + index + "]" : "");
        return new StateInstance(
                prefix + type + "." + name,
                prefix.replaceAll("(^|\\.)module\\.", "$1") + name,
                attributes.path(requireNonNull(ID_ATTRIBUTES.get(type))).asText(""),
                deposed);
    }
}
