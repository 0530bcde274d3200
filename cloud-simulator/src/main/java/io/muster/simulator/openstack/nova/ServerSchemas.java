package io.muster.simulator.openstack.nova;

import static io.muster.simulator.openstack.common.Schema.ANYTHING;
import static io.muster.simulator.openstack.common.Schema.anyOf;
import static io.muster.simulator.openstack.common.Schema.array;
import static io.muster.simulator.openstack.common.Schema.bool;
import static io.muster.simulator.openstack.common.Schema.integer;
import static io.muster.simulator.openstack.common.Schema.matching;
import static io.muster.simulator.openstack.common.Schema.object;
import static io.muster.simulator.openstack.common.Schema.oneOf;
import static io.muster.simulator.openstack.common.Schema.rule;
import static io.muster.simulator.openstack.common.Schema.string;
import static io.muster.simulator.openstack.common.Schema.uuid;

import com.fasterxml.jackson.databind.JsonNode;
import io.muster.simulator.openstack.common.Schema;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** What Nova accepts as a new server, at each microversion. */
final class ServerSchemas {
    static final Schema TAGS = array(string(1, 60).and(matching("^[^,/]*$")), 50);

    private static final int MAX_ITEMS = 100;
    private static final Schema NAME =
            string(1, 255).and(rule(value -> value.asText().strip().equals(value.asText()), "is not a 'name'"));
    private static final Schema IMAGE = anyOf(uuid(), string(0, 0));
    private static final Schema USER_DATA = string(0, 65_535).and(rule(ServerSchemas::isBase64, "is not a 'base64'"));
    private static final Schema ONLY_ONE =
            rule(value -> value.asInt() == 1, "is not 1, the only count that is simulated");
    private static final Schema NICS = array(
            object(Map.of("uuid", uuid(), "port", uuid().orNull(), "fixed_ip", ANYTHING, "tag", ANYTHING)), MAX_ITEMS);
    private static final Map<Integer, Schema> BY_VERSION = new ConcurrentHashMap<>();

    private ServerSchemas() {}

    static Schema create(int version) {
        return BY_VERSION.computeIfAbsent(version, ServerSchemas::server);
    }

    private static Schema server(int version) {
        Map<String, Schema> members =
                ignored("adminPass", "accessIPv4", "accessIPv6", "OS-DCF:diskConfig", "config_drive");
        members.put("name", NAME);
        members.put("imageRef", IMAGE);
        members.put("flavorRef", anyOf(string(1, 255), integer(0)));
        members.put("metadata", Schema.metadata());
        members.put("availability_zone", NAME);
        members.put("key_name", NAME);
        members.put("user_data", USER_DATA);
        members.put("min_count", ONLY_ONE);
        members.put("max_count", ONLY_ONE);
        members.put("security_groups", array(object(Map.of("name", NAME), "name"), MAX_ITEMS));
        members.put("block_device_mapping_v2", array(blockDevice(version), MAX_ITEMS));
        if (version >= Since.DESCRIPTION) {
            members.put("description", string(0, 255).orNull());
        }
        if (version >= Since.TAGS_ON_CREATE) {
            members.put("tags", TAGS);
        }
        if (version >= Since.HOSTNAME) {
            members.put("hostname", string(2, 63));
        }
        if (version < Since.NETWORKS_REQUIRED) {
            members.put("networks", NICS);
            return object(members, "name", "flavorRef");
        }
        members.put("networks", anyOf(NICS, oneOf("auto", "none")));
        return object(members, "name", "flavorRef", "networks");
    }

    private static Schema blockDevice(int version) {
        Map<String, Schema> members = ignored("device_name", "device_type", "disk_bus", "guest_format", "tag");
        members.put("source_type", oneOf("volume", "image", "snapshot", "blank"));
        members.put("destination_type", oneOf("local", "volume"));
        members.put("uuid", string(1, 255));
        members.put("volume_size", integer(1));
        members.put("boot_index", integer(Integer.MIN_VALUE).orNull());
        members.put("delete_on_termination", bool());
        if (version >= Since.VOLUME_TYPE) {
            members.put("volume_type", string(0, 255).orNull());
        }
        return object(members);
    }

    /** Members that Nova takes, and that make no difference here. */
    private static Map<String, Schema> ignored(String... names) {
        Map<String, Schema> members = new HashMap<>();
        Stream.of(names).forEach(name -> members.put(name, ANYTHING));
        return members;
    }

    private static boolean isBase64(JsonNode value) {
        try {
            Base64.getDecoder().decode(value.asText().replace("\n", ""));
            return true;
        } catch (IllegalArgumentException e) {
            return false;
        }
    }
}
