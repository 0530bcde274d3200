package io.muster.simulator.openstack.nova;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.muster.simulator.cloud.Call;
import io.muster.simulator.cloud.Operation;
import io.muster.simulator.http.Json;
import io.muster.simulator.http.Refusal;
import io.muster.simulator.http.Reply;
import io.muster.simulator.http.Request;
import io.muster.simulator.openstack.common.Schema;
import io.muster.simulator.openstack.nova.Server.Step;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A server's actions, which share one address, and the record of them. */
public final class ServerActionsApi {
    private static final String ANY = "nova.serverAction";

    /** By their member of the body, the actions that are counted and can be given faults under names of their own. */
    private static final Map<String, String> NAMED = Map.of(
            "os-stop", "nova.stopServer",
            "os-start", "nova.startServer",
            "reboot", "nova.rebootServer",
            "shelve", "nova.shelveServer",
            "unshelve", "nova.unshelveServer",
            "os-getConsoleOutput", "nova.showConsole");

    private static final Schema REBOOT =
            Schema.object(Map.of("type", Schema.oneOf("HARD", "Hard", "hard", "SOFT", "Soft", "soft")), "type");
    private static final Schema CONSOLE =
            Schema.object(Map.of("length", Schema.integer(-1).orNull()));

    private final Servers servers;
    private final Power power;

    ServerActionsApi(Servers servers, Power power) {
        this.servers = servers;
        this.power = power;
    }

    public static Collection<String> operations() {
        return NAMED.values();
    }

    /** The operation under its action's own name, if it is an action that has one. */
    public static Operation named(Operation routed, Request request) {
        try {
            return routed.name().equals(ANY)
                    ? new Operation(NAMED.getOrDefault(action(request), ANY), routed.handler())
                    : routed;
        } catch (Refusal malformed) {
            return routed;
        }
    }

    void register(NovaRoutes nova) {
        nova.write("serverAction", "POST /servers/{id}/action", "servers:action", (call, version) -> act(call));
        nova.read(
                "listActions",
                "/servers/{id}/os-instance-actions",
                (call, version) -> Reply.ok(Json.object(
                        "instanceActions",
                        power.actions(servers.get(call.id())).stream()
                                .map(ServerActionsApi::summary)
                                .toList())));
        nova.read("showAction", "/servers/{id}/os-instance-actions/{request}", (call, version) -> showAction(call));
    }

    private static String action(Request request) {
        return request.json().properties().stream()
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse("");
    }

    private Reply act(Call call) {
        String action = action(call.request());
        switch (action) {
            case "lock", "unlock" -> servers.setLocked(call.id(), action.equals("lock"), call.now());
            case "os-stop" -> begin(call, "stop", Step.POWERING_OFF, "active", "error");
            case "os-start" -> begin(call, "start", Step.POWERING_ON, "stopped");
            case "shelve" -> begin(call, action, Step.SHELVING, "active", "stopped", "paused", "suspended");
            case "unshelve" -> begin(call, action, Step.UNSHELVING, "shelved", "shelved_offloaded");
            case "unpause" -> begin(call, action, Step.UNPAUSING, "paused");
            case "resume" -> begin(call, action, Step.RESUMING, "suspended");
            case "reboot" -> reboot(call);
            case "os-getConsoleOutput" -> {
                return console(call);
            }
            default -> throw new Refusal(400, "There is no such action: " + action);
        }
        return Reply.empty(202);
    }

    private void reboot(Call call) {
        if (REBOOT.read(call, "reboot").path("type").asText().equalsIgnoreCase("soft")) {
            begin(call, "reboot", Step.REBOOTING, "active");
        } else {
            begin(call, "reboot", Step.REBOOTING, "active", "stopped", "paused", "suspended", "error");
        }
    }

    private void begin(Call call, String action, Step step, String... fromVmStates) {
        Server server = servers.getUnlocked(call.id());
        Servers.checkIdle(server, action, Set.of(fromVmStates));
        if (server.state().launched() == null) {
            throw new Refusal(409, "Instance " + server.id() + " is in an invalid state for '" + action + "'");
        }
        power.begin(server, action, step, call);
    }

    private Reply console(Call call) {
        int length = CONSOLE.read(call, "os-getConsoleOutput").path("length").asInt(-1);
        Server server = servers.get(call.id());
        if (server.state().launched() == null || server.isShelved()) {
            throw new Refusal(409, "Instance " + server.id() + " is not ready");
        }
        List<String> lines =
                List.of("Booting " + server.hostname(), "cloud-init has finished", "", server.hostname() + " login: ");
        int first = length < 0 ? 0 : Math.max(0, lines.size() - length);
        return Reply.ok(Json.object("output", String.join("\n", lines.subList(first, lines.size()))));
    }

    private Reply showAction(Call call) {
        String requestId = call.variable("request");
        Power.Action action = power.actions(servers.get(call.id())).stream()
                .filter(each -> each.requestId().equals(requestId))
                .findFirst()
                .orElseThrow(() -> new Refusal(404, "Action " + requestId + " not found"));
        ObjectNode view = summary(action);
        ArrayNode events = view.putArray("events");
        if (action.failedEvent() != null) {
            events.addObject().put("event", action.failedEvent()).put("result", "Error");
        }
        return Reply.ok(Json.object("instanceAction", view));
    }

    private static ObjectNode summary(Power.Action action) {
        return Json.object()
                .put("action", action.name())
                .put("request_id", action.requestId())
                .put("message", action.failedEvent() == null ? null : "Error");
    }
}
