package io.muster.simulator.aws.ec2;

import static java.util.Objects.requireNonNull;

import io.muster.simulator.aws.control.AwsSettings;
import io.muster.simulator.aws.ec2.Instance.Change;
import io.muster.simulator.aws.ec2.Instance.Reason;
import io.muster.simulator.aws.ec2.Instance.Step;
import io.muster.simulator.aws.query.Action;
import io.muster.simulator.cloud.Settings;
import io.muster.simulator.cloud.Site;
import io.muster.simulator.control.Setting;
import io.muster.simulator.http.Refusal;
import io.muster.simulator.store.Index;
import io.muster.simulator.store.Sum;
import io.muster.simulator.store.Table;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The instances, and what happens to them as time passes. */
public final class Instances {
    private static final Duration LISTED_AFTER_TERMINATION = Duration.ofHours(1);

    final Table<Instance> table;
    final Index<String, Instance> byTag;
    final Index<String, Instance> byClientToken;

    private final Settings settings;
    private final Attachments attachments;
    private final Index<Instant, Instance> agenda;
    private final Map<Setting<Integer>, Sum<Instance>> vcpus = new HashMap<>();

    public Instances(Site site, Attachments attachments) {
        this.attachments = attachments;
        settings = site.settings();
        table = site.store().table("instances", Instance.class);
        byTag = table.index(
                instance -> instance.tags().entrySet().stream().map(tag -> tagKey(tag.getKey(), tag.getValue())));
        byClientToken = table.index(
                instance -> Stream.ofNullable(instance.clientToken()).map(Instance.ClientToken::key));
        agenda = table.index(instance -> instance.future().stream().limit(1).map(Change::at));
        for (Setting<Integer> quota :
                List.of(AwsSettings.VCPUS, AwsSettings.GPU_VCPUS, AwsSettings.SPOT_VCPUS, AwsSettings.SPOT_GPU_VCPUS)) {
            vcpus.put(quota, table.sum(instance -> vcpusUnder(quota, instance)));
        }
    }

    static String tagKey(String key, String value) {
        return key + "=" + value;
    }

    long vcpusInUse(Setting<Integer> quota) {
        return requireNonNull(vcpus.get(quota)).total();
    }

    /** The instance, as a call may know it at this moment. */
    Instance visible(String id, Instant now) {
        if (!id.matches("i-([0-9a-f]{8}|[0-9a-f]{17})")) {
            throw new Refusal(400, "InvalidInstanceID.Malformed", "Invalid id: \"" + id + "\"");
        }
        return table.find(id)
                .filter(instance -> !instance.visible().isAfter(now))
                .orElseThrow(() ->
                        new Refusal(400, "InvalidInstanceID.NotFound", "The instance ID '" + id + "' does not exist"));
    }

    /** Those that a call names, of which there must be one. */
    List<Instance> required(Action.Input input) {
        List<Instance> named = named(input);
        if (named.isEmpty()) {
            throw new Refusal(400, "InvalidParameterCombination", "No instances specified");
        }
        return named;
    }

    List<Instance> named(Action.Input input) {
        return input.params().list("InstanceId").stream()
                .distinct()
                .map(id -> visible(id, input.now()))
                .toList();
    }

    Instance save(Instance instance) {
        return table.put(instance.id(), instance);
    }

    Instance shutDown(Instance instance, @Nullable Reason reason, Instant now) {
        Change end = new Change(now.plus(settings.get(AwsSettings.SHUTDOWN_TIME)), Step.TERMINATE, reason);
        return instance.ending() ? instance : save(instance.in(Instance.SHUTTING_DOWN, reason, List.of(end)));
    }

    String zoneOf(Volume volume) {
        return Optional.ofNullable(volume.zone())
                .or(() -> Optional.ofNullable(volume.instanceId())
                        .flatMap(table::find)
                        .map(holder -> holder.order().subnet().zone()))
                // Release 0.1.0 stored no zone for a volume that had outlived its instance.
                .orElse(AwsSettings.ZONES.get(0));
    }

    /** One that is stopping or stopped stays as it is. */
    Instance stop(Instance instance, Instant now) {
        if (instance.state().equals(Instance.STOPPING) || instance.state().equals(Instance.STOPPED)) {
            return instance;
        }
        if (!instance.state().equals(Instance.RUNNING)) {
            throw wrongState(instance, "stopped");
        }
        Change end = new Change(now.plus(settings.get(AwsSettings.SHUTDOWN_TIME)), Step.STOP, Reason.ASKED);
        return save(instance.in(Instance.STOPPING, Reason.ASKED, List.of(end)));
    }

    /** One that is pending or running stays as it is. With a {@code failure}, it is pending and then stopped again. */
    Instance start(Instance instance, @Nullable String failure, Instant now) {
        if (instance.state().equals(Instance.PENDING) || instance.state().equals(Instance.RUNNING)) {
            return instance;
        }
        if (!instance.state().equals(Instance.STOPPED)) {
            throw wrongState(instance, "started");
        }
        attachments.setPublicAddress(instance, true);
        Instant end = now.plus(settings.get(AwsSettings.BUILD_TIME));
        return save(instance.in(
                Instance.PENDING,
                null,
                List.of(
                        failure == null
                                ? new Change(end, Step.RUN, null)
                                : new Change(end, Step.STOP, Reason.of(failure)))));
    }

    public String stopByHand(String id, Instant now) {
        return stop(living(id), now).id();
    }

    public String startByHand(String id, Instant now) {
        return start(living(id), null, now).id();
    }

    public String terminate(String id, String reason, Instant now) {
        return shutDown(living(id), Reason.of(reason), now).id();
    }

    public String setState(String id, String state) {
        if (state.equals(Instance.TERMINATED)) {
            throw new Refusal(400, "Use TerminateInstance for that");
        }
        return save(living(id).in(state, null, List.of())).id();
    }

    public String protect(String id, boolean on) {
        return save(living(id).protecting(on)).id();
    }

    public void advanceTo(Instant now) {
        agenda.drainUpTo(now, instance -> {
            Change change = instance.future().get(0);
            List<Change> rest = instance.future().subList(1, instance.future().size());
            switch (change.step()) {
                case RUN -> save(instance.in(Instance.RUNNING, null, rest));
                case STOP ->
                    attachments.setPublicAddress(save(instance.in(Instance.STOPPED, change.reason(), rest)), false);
                case SHUT_DOWN -> shutDown(instance, change.reason(), change.at());
                case TERMINATE -> end(instance, change);
                case DROP_TAGS -> save(instance.tagged(Map.of()).in(instance.state(), instance.reason(), rest));
                case FORGET -> table.remove(instance.id());
            }
        });
    }

    private void end(Instance instance, Change change) {
        attachments.release(instance);
        Duration tagged = Collections.min(List.of(settings.get(AwsSettings.TAG_RETENTION), LISTED_AFTER_TERMINATION));
        save(instance.in(
                Instance.TERMINATED,
                change.reason(),
                List.of(
                        new Change(change.at().plus(tagged), Step.DROP_TAGS, null),
                        new Change(change.at().plus(LISTED_AFTER_TERMINATION), Step.FORGET, null))));
    }

    private Instance living(String id) {
        return table.find(id)
                .filter(instance -> !instance.state().equals(Instance.TERMINATED))
                .orElseThrow(() -> new Refusal(404, "There is no instance " + id));
    }

    private static Refusal wrongState(Instance instance, String verb) {
        return new Refusal(
                400,
                "IncorrectInstanceState",
                "The instance '" + instance.id() + "' is not in a state from which it can be " + verb + ".");
    }

    private static long vcpusUnder(Setting<Integer> quota, Instance instance) {
        Order order = instance.order();
        boolean counts =
                instance.state().equals(Instance.PENDING) || instance.state().equals(Instance.RUNNING);
        return counts && order.type().quota(order.spot()).equals(quota)
                ? order.type().vcpus()
                : 0;
    }
}
