package io.muster.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.muster.cli.StubServer.Response;
import io.muster.core.api.AppliedSpec;
import io.muster.core.api.Receipt;
import io.muster.core.api.Reply;
import io.muster.core.files.Documents;
import io.muster.core.json.Json;
import io.muster.core.spec.CloudKind;
import io.muster.core.spec.FleetEntries;
import io.muster.core.spec.RequestReader;
import io.muster.core.spec.Vault;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** The server's answers, as they are on the wire. */
final class Samples {
    static final String QUOTA_MESSAGE = "Quota exceeded for cores: Requested 1, but already used 20 of 20 cores";

    private Samples() {}

    static ObjectNode machine(String name, String phase) {
        return Json.read("""
                {"name": "%s", "fleet": "shop", "uid": "uid-%s", "revision": 1, "version": 7, "account": "lab",
                 "cloud": "openstack", "phase": "%s", "since": "2026-12-25T09:58:30Z", "attempt": 1, "zone": "az1",
                 "size": "small", "privateAddress": null, "labels": {}, "warnings": [], "error": null, "next": null}
                """.formatted(name, name, phase), ObjectNode.class);
    }

    static ObjectNode troubled(String name, String phase, String category, String message) {
        ObjectNode machine = machine(name, phase);
        machine.putObject("error")
                .put("category", category)
                .put("status", 403)
                .put("message", message)
                .put("rule", "some-rule")
                .put("advice", "Ask the operator.");
        if (!phase.equals("failed")) {
            machine.putObject("next")
                    .put("action", "probe")
                    .put("at", "2026-12-25T10:00:15Z")
                    .put("service", "provisioner-service");
        }
        return machine;
    }

    static ObjectNode overQuota(String name) {
        return troubled(name, "suspended", "quota", QUOTA_MESSAGE);
    }

    static ObjectNode warned(ObjectNode machine, String kind, String message) {
        machine.withArrayProperty("warnings").addObject().put("kind", kind).put("message", message);
        return machine;
    }

    static Response page(ObjectNode... machines) {
        return pageBefore(null, machines);
    }

    static Response pageBefore(String cursor, ObjectNode... machines) {
        ObjectNode page = Json.MAPPER.createObjectNode().put("next", cursor);
        page.putArray("machines").addAll(List.of(machines));
        return new Response(200, page.toString());
    }

    static Response accepted(String... names) {
        return reply(Arrays.stream(names).map(name -> receipt(name, 1)).toArray(Receipt[]::new));
    }

    static Receipt receipt(String name, int revision) {
        return new Receipt(name, "shop", "uid-" + name, revision, true, null, null);
    }

    static Response reply(Receipt... receipts) {
        return new Response(202, Json.write(Reply.accepted(null, List.of(receipts))));
    }

    static ObjectNode plan(ObjectNode... machines) {
        ObjectNode plan = Json.read("{\"applicable\": true, \"shortfalls\": [], \"unlisted\": []}", ObjectNode.class);
        plan.putArray("machines").addAll(List.of(machines));
        return plan;
    }

    static ObjectNode entry(String name, String action) {
        return Json.read(
                        "{\"fleet\": \"shop\", \"account\": \"lab\", \"size\": \"small\", \"changes\": [], \"warnings\": []}",
                        ObjectNode.class)
                .put("name", name)
                .put("action", action);
    }

    static ObjectNode stopped(String name, String action, String category, String message) {
        ObjectNode entry = entry(name, action);
        entry.putObject("error")
                .put("category", category)
                .put("message", message)
                .put("advice", "Mend it.");
        return entry;
    }

    static ObjectNode volume(String machine, String name, String state) {
        return Json.read("""
                {"machine": "%s", "name": "%s", "fleet": "shop", "account": "lab", "state": "%s", "id": "vol-1",
                 "sizeGb": 500, "type": "ssd", "zone": "az1"}
                """.formatted(machine, name, state), ObjectNode.class);
    }

    /** The machine or planned entry, with one more volume. */
    static ObjectNode with(ObjectNode owner, ObjectNode volume) {
        owner.withArrayProperty("volumes").add(volume);
        return owner;
    }

    static ObjectNode fate(String volume, int sizeGb, String fate) {
        return Json.MAPPER
                .createObjectNode()
                .put("name", volume)
                .put("sizeGb", sizeGb)
                .put("fate", fate);
    }

    /** The only page of a list. */
    static Response list(String field, List<?> items) {
        return new Response(200, Json.MAPPER.valueToTree(Map.of(field, items)).toString());
    }

    /** Adds a machine that the plan prunes, and returns that. */
    static ObjectNode pruned(ObjectNode plan, String name) {
        return plan.withArrayProperty("unlisted")
                .addObject()
                .put("name", name)
                .put("fleet", "shop")
                .put("account", "lab")
                .put("phase", "provisioned")
                .put("pruned", true);
    }

    /** What the server would give as the specs of this fleet file, whose account is an OpenStack named lab. */
    static List<AppliedSpec> specs(String file) {
        return new RequestReader(Map.of("lab", Json.read("\"openstack\"", CloudKind.class)), new Vault("k".repeat(32)))
                .readFleets(Documents.parse(file.getBytes(UTF_8))).machines().stream()
                        .map(wanted -> new AppliedSpec(wanted.fleet(), FleetEntries.of(wanted.name(), wanted.spec())))
                        .toList();
    }
}
