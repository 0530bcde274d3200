package io.muster.cli.view;

import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.muster.core.api.MachineStatus;
import io.muster.core.api.VolumeStatus;
import io.muster.core.json.Json;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Machines as Ansible's hosts, grouped by fleet, pool, account, cloud, zone and label. */
public final class Inventory {
    /** Ansible runs what looks like a template in a variable, unless it is marked so. */
    private static final String NOT_A_TEMPLATE = "__ansible_unsafe";

    private static final Pattern TEMPLATE = Pattern.compile("\\{[{%#]|^#jinja2");
    private static final Pattern ADDRESS = Pattern.compile("[0-9A-Fa-f:.]+");

    private final ObjectNode variables = Json.MAPPER.createObjectNode();
    private final Map<String, Set<String>> groups = new TreeMap<>();

    public record Document(@JsonValue JsonNode json) {}

    public Inventory(List<MachineStatus> machines, boolean preferPrivate) {
        machines.stream()
                .sorted(Comparator.comparing(MachineStatus::name, Phrases.NAME_ORDER))
                .forEachOrdered(machine -> {
                    describe(machine, variables.putObject(machine.name()), preferPrivate);
                    join(machine, "fleet", machine.fleet());
                    join(machine, "pool", machine.pool());
                    join(machine, "account", machine.account());
                    join(machine, "cloud", machine.cloud().id());
                    join(machine, "zone", machine.zone());
                    machine.labels().forEach((key, value) -> join(machine, "label_" + key, value));
                });
    }

    /** What an inventory script answers to {@code --list}. */
    public Document forScript() {
        ObjectNode root = Json.MAPPER.createObjectNode();
        root.putObject("_meta").set("hostvars", variables);
        groups.keySet().forEach(root.putObject("all").putArray("children")::add);
        groups.forEach((group, hosts) -> hosts.forEach(root.putObject(group).putArray("hosts")::add));
        return new Document(root);
    }

    /** What an inventory script answers to {@code --host}. */
    public Document of(String host) {
        return new Document(variables.has(host) ? variables.get(host) : Json.MAPPER.createObjectNode());
    }

    /** Ansible reads a file in another form than a script's answer. */
    public Document forFile() {
        ObjectNode root = Json.MAPPER.createObjectNode();
        ObjectNode all = root.putObject("all");
        all.set("hosts", variables);
        ObjectNode children = all.putObject("children");
        groups.forEach((group, hosts) -> hosts.forEach(children.putObject(group).putObject("hosts")::putNull));
        return new Document(root);
    }

    private void join(MachineStatus machine, String kind, @Nullable String value) {
        if (value != null) {
            String group = (kind + "_" + value).replaceAll("[^A-Za-z0-9_]", "_");
            groups.computeIfAbsent(group, any -> new LinkedHashSet<>()).add(machine.name());
        }
    }

    private static void describe(MachineStatus machine, ObjectNode host, boolean preferPrivate) {
        Stream.of(preferPrivate ? null : machine.publicAddress(), machine.privateAddress(), machine.publicAddress())
                .filter(address -> address != null && ADDRESS.matcher(address).matches())
                .findFirst()
                .ifPresent(address -> host.put("ansible_host", address));
        put(host, "muster_fleet", machine.fleet());
        put(host, "muster_pool", machine.pool());
        put(host, "muster_claimed_from", machine.claimedFrom());
        put(host, "muster_uid", machine.uid());
        put(host, "muster_account", machine.account());
        put(host, "muster_cloud", machine.cloud().id());
        put(host, "muster_zone", machine.zone());
        put(host, "muster_size", machine.size());
        put(host, "muster_image", machine.image());
        put(host, "muster_instance_id", machine.instanceId());
        put(host, "muster_private_address", machine.privateAddress());
        put(host, "muster_public_address", machine.publicAddress());
        put(host, "muster_hostname", machine.hostname());
        machine.addresses().stream()
                .filter(ADDRESS.asMatchPredicate())
                .forEachOrdered(host.putArray("muster_addresses")::add);
        if (machine.ready() != null) {
            host.put("muster_ready", machine.ready());
        }
        put(host, "muster_expires_at", Objects.toString(machine.expiresAt(), null));
        ObjectNode volumes = host.putObject("muster_volumes");
        for (VolumeStatus volume : machine.volumes()) {
            if (volume.state() == VolumeStatus.State.ATTACHED) {
                put(volumes.putObject(volume.name()).put("size_gb", volume.sizeGb()), "id", volume.id());
            }
        }
        ObjectNode labels = host.putObject("muster_labels");
        machine.labels().forEach((key, value) -> put(labels, key, value));
    }

    private static void put(ObjectNode parent, String key, @Nullable String text) {
        // Ansible would take a label with such a key for one of its own marks.
        if (text == null || key.startsWith("__ansible_")) {
            return;
        }
        if (TEMPLATE.matcher(text).find()) {
            parent.putObject(key).put(NOT_A_TEMPLATE, text);
        } else {
            parent.put(key, text);
        }
    }
}
