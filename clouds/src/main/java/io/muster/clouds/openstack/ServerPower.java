package io.muster.clouds.openstack;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.muster.clouds.common.calls.Url;
import io.muster.core.diagnosis.CloudError;
import io.muster.core.diagnosis.Operation;
import io.muster.core.json.Json;
import io.muster.core.spec.PowerAction;
import io.muster.provisioning.cloud.Job;
import io.muster.provisioning.cloud.PowerControl;
import io.muster.provisioning.cloud.Scrubber;
import io.muster.provisioning.cloud.Sighting;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Stops, starts and reboots servers. */
record ServerPower(Api nova, Sightings sightings, StopBy stopBy) implements PowerControl {
    private static final Set<String> STARTS = Set.of("start", "unshelve");
    private static final Set<String> STOPS = Set.of("stop", "shelve");
    private static final int MOST_ACTIONS_READ = 20;

    record Actions(List<Action> instanceActions) {}

    record OneAction(Action instanceAction) {}

    /** It has a {@code message} once one of its events has failed. */
    record Action(
            String action,
            @JsonProperty("request_id") String requestId,
            @Nullable String message,
            @Nullable List<Event> events) {}

    record Event(
            String event, @Nullable String result, @Nullable String details) {}

    @Override
    public void send(Job job, PowerAction action, Sighting seen) {
        String status = requireNonNullElse(seen.instance().state(), "");
        ObjectNode body = Json.MAPPER.createObjectNode();
        switch (action) {
            case STOP -> body.putNull(stopBy == StopBy.SHELVE ? "shelve" : "os-stop");
            case START -> body.putNull(startFrom(status));
            // Nova takes a soft reboot only of a server that runs.
            case REBOOT -> body.putObject("reboot").put("type", status.equals("ACTIVE") ? "SOFT" : "HARD");
        }
        Operation operation = action == PowerAction.START ? Operation.CREATE : Operation.CONFIGURE;
        nova.post(operation, nova.url(operation, "servers", requireNonNull(job.instanceId()), "action"), body);
    }

    @Override
    public Optional<Sighting> read(Job job) {
        return sightings
                .find(job)
                .map(sighting -> sighting.isOff()
                        ? failedStart(sighting.instance().id())
                                .map(sighting::withFault)
                                .orElse(sighting)
                        : sighting);
    }

    private static String startFrom(String status) {
        return switch (status) {
            case "SHELVED", "SHELVED_OFFLOADED" -> "unshelve";
            case "PAUSED" -> "unpause";
            case "SUSPENDED" -> "resume";
            default -> "os-start";
        };
    }

    /** A start that fails leaves the server as it was, with no fault. Only its list of actions, newest first, tells. */
    private Optional<CloudError> failedStart(String id) {
        Url actions = nova.url(Operation.OBSERVE, "servers", id, "os-instance-actions");
        return nova.getIfOffered(Operation.OBSERVE, actions.query("limit", MOST_ACTIONS_READ), Actions.class).stream()
                .flatMap(listed -> listed.instanceActions().stream())
                .filter(each -> STARTS.contains(each.action()) || STOPS.contains(each.action()))
                .findFirst()
                .filter(last -> STARTS.contains(last.action()) && last.message() != null)
                .map(failed -> nova.getIfOffered(Operation.OBSERVE, actions.path(failed.requestId()), OneAction.class)
                        .map(OneAction::instanceAction)
                        .orElse(failed))
                .map(ServerPower::error);
    }

    private static CloudError error(Action failed) {
        String where = Stream.ofNullable(failed.events())
                .flatMap(List::stream)
                .filter(event -> "Error".equals(event.result()))
                .findFirst()
                .map(event -> " in " + event.event() + (event.details() == null ? "" : ": " + event.details()))
                .orElse("");
        String message = "Nova's action " + failed.action() + " failed" + where;
        return CloudError.of(Operation.CREATE, null, null, Scrubber.scrub(message, List.of()));
    }
}
