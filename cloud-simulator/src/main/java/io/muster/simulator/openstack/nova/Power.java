package io.muster.simulator.openstack.nova;

import io.muster.simulator.cloud.Call;
import io.muster.simulator.cloud.Site;
import io.muster.simulator.openstack.cinder.Volumes;
import io.muster.simulator.openstack.control.OpenStackSettings;
import io.muster.simulator.openstack.nova.Server.Step;
import io.muster.simulator.store.Table;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Stopping, starting, rebooting and shelving, each of which takes powerTime. A start that fails leaves the server as it was, with
 * no fault, and shows only among its actions.
 */
public final class Power {
    private static final int ACTIONS_KEPT = 20;

    /** A server's actions, newest first. */
    record History(int reboots, List<Action> actions) {}

    /**
     * @param mustFail whether a fault has hit it
     * @param failedEvent the name of the event in which it has failed. Nova tells only an administrator more.
     */
    record Action(
            String name,
            String requestId,
            boolean mustFail,
            @Nullable String failedEvent) {}

    private final Site site;
    private final Servers servers;
    private final Volumes volumes;
    private final Table<History> histories;

    public Power(Site site, Servers servers, Volumes volumes) {
        this.site = site;
        this.servers = servers;
        this.volumes = volumes;
        histories = site.store().table("serverActions", History.class);
    }

    public int reboots(Server server) {
        return history(server).reboots();
    }

    List<Action> actions(Server server) {
        return history(server).actions();
    }

    void forget(Server server) {
        histories.find(server.id()).ifPresent(any -> histories.remove(server.id()));
    }

    void begin(Server server, String action, Step step, Call call) {
        History history = history(server);
        Action started = new Action(action, "req-" + site.newUuid(), call.buildFailure() != null, null);
        histories.put(
                server.id(),
                new History(
                        history.reboots() + (step == Step.REBOOTING ? 1 : 0),
                        Stream.concat(Stream.of(started), history.actions().stream())
                                .limit(ACTIONS_KEPT)
                                .toList()));
        Instant now = call.now();
        servers.save(server.busyWith(step, now, now.plus(site.settings().get(OpenStackSettings.POWER_TIME))));
    }

    void finish(Server server, Server.Task task) {
        if (actions(server).get(0).mustFail()) {
            String event = task.step() == Step.UNSHELVING ? "compute_unshelve_instance" : "compute_start_instance";
            fail(server, event, task.due());
        } else if (task.step() == Step.UNSHELVING) {
            unshelve(server, task.due());
        } else if (task.step() == Step.SHELVING) {
            volumes.setConnected(server.id(), false);
            servers.save(server.placedIn(null).resting(Server.SHELVED, null, task.due()));
        } else {
            servers.save(server.resting(
                    task.step() == Step.POWERING_OFF ? Server.SHUTOFF : Server.ACTIVE, null, task.due()));
        }
    }

    private void unshelve(Server server, Instant now) {
        servers.zoneFor(server.order())
                .ifPresentOrElse(
                        zone -> {
                            volumes.setConnected(server.id(), true);
                            servers.save(server.placedIn(zone).resting(Server.ACTIVE, null, now));
                        },
                        () -> fail(server, "schedule_instances", now));
    }

    private void fail(Server server, String event, Instant now) {
        List<Action> actions = new ArrayList<>(actions(server));
        actions.set(0, new Action(actions.get(0).name(), actions.get(0).requestId(), false, event));
        histories.put(server.id(), new History(reboots(server), List.copyOf(actions)));
        servers.save(server.resting(server.state().status(), null, now));
    }

    private History history(Server server) {
        return histories.find(server.id()).orElse(new History(0, List.of()));
    }
}
