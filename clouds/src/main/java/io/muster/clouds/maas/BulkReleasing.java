package io.muster.clouds.maas;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import io.muster.clouds.maas.MaasOptions.Erase;
import io.muster.core.diagnosis.Operation;
import io.muster.core.event.DeleteReason;
import io.muster.core.text.Batches;
import io.muster.provisioning.cloud.BulkRemoval;
import io.muster.provisioning.cloud.Job;
import java.lang.annotation.Target;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * Releases many nodes in one request, directly after one read that proves them ours. That request takes no erase, so a node that is to be
 * erased, or that needs anything else, goes by itself.
 */
record BulkReleasing(Api api, Releasing releasing) implements BulkRemoval {
    /** MAAS releases them in one transaction, which must end well within a call's time. */
    private static final int NODES_A_RELEASE = 25;

    private static final int IDS_A_READ = 200;

    @Override
    public Remover begin(List<Target> targets) {
        Set<String> released = new HashSet<>();
        for (List<Target> some :
                Batches.of(targets.stream().filter(BulkReleasing::isPlain).toList(), NODES_A_RELEASE)) {
            Map<String, Job> byToken = some.stream().map(Target::job).collect(toMap(Job::token, Function.identity()));
            List<Node> ours = api.machines(Operation.DESTROY, "agent_name", byToken.keySet()).stream()
                    .filter(node -> Optional.ofNullable(byToken.get(Marks.token(node)))
                            .filter(job -> canGo(node, job))
                            .isPresent())
                    .toList();
            if (!ours.isEmpty()) {
                api.write(
                        Operation.DESTROY,
                        Change.post("release them", List.of("machines"), "release")
                                .withEach(
                                        "machines", ours.stream().map(Node::id).toList())
                                .with("comment", Releasing.COMMENT));
                ours.forEach(node -> released.add(Marks.token(node)));
            }
        }
        return (job, warrant) -> released.contains(job.token()) || releasing.remove(job, warrant);
    }

    @Override
    public Remover follow(List<Target> targets) {
        Map<String, Node> byId = Batches.of(
                        targets.stream()
                                .map(target -> requireNonNull(target.job().instanceId()))
                                .toList(),
                        IDS_A_READ)
                .stream()
                .flatMap(ids -> api.machines(Operation.DESTROY, "id", ids).stream())
                .collect(toMap(Node::id, Function.identity(), (first, second) -> first));
        return (job, warrant) -> {
            Node node = byId.get(job.instanceId());
            if (node != null && node.state() == State.READY) {
                return releasing.afterRelease(job, node.id(), warrant);
            }
            boolean isOnItsWay = node != null
                    && node.state() != State.RELEASE_FAILED
                    && Marks.token(node).equals(job.token())
                    && FormerNetwork.in(job.launch()).isEmpty();
            return isOnItsWay || releasing.remove(job, warrant);
        };
    }

    private static boolean isPlain(Target target) {
        Job job = target.job();
        return target.warrant().reason() == DeleteReason.DESTROY
                && Resolver.options(job.spec()).erase() == Erase.NONE
                && FormerNetwork.in(job.launch()).isEmpty();
    }

    /** The filter proves that the node has one of the tokens as its agent name, and its annotation says which. */
    private static boolean canGo(Node node, Job job) {
        return node.id().equals(job.instanceId())
                && node.owner() != null
                && !node.locked()
                && !Marks.isRevoked(node, job.token())
                && node.state() == (Resolver.options(job.spec()).deploy() ? State.DEPLOYED : State.ALLOCATED);
    }
}
