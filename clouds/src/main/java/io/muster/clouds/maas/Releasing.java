package io.muster.clouds.maas;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.muster.clouds.maas.MaasOptions.Erase;
import io.muster.core.diagnosis.CloudError;
import io.muster.core.diagnosis.Finding;
import io.muster.core.diagnosis.Operation;
import io.muster.core.event.DeleteReason;
import io.muster.core.event.Outcome;
import io.muster.core.lifecycle.Warrant;
import io.muster.core.text.Texts;
import io.muster.provisioning.cloud.CloudException;
import io.muster.provisioning.cloud.Job;
import io.muster.provisioning.cloud.Sighting;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jboss.logging.Logger;

/** Hands nodes back. MAAS releases whatever it is told to, so each release directly follows a read that proves it ours. */
record Releasing(Api api, Catalog catalog, Reservations reservations) {

    static final String WEAKER_ERASE =
            "The erase would be only a quick erase, since this site erases every released node in its own way (`enable_disk_erasing_on_release`, with `disk_erase_with_quick_erase`)";

    static final String COMMENT = "Released by Muster";

    private static final Logger LOG = Logger.getLogger(Releasing.class);

    /** Returns whether the node is still ours, or still on its way back. */
    boolean remove(Job job, Warrant warrant) {
        String id = requireNonNullElse(
                job.instanceId(), requireNonNull(job.launch().ids().get(Resolver.NODE)));
        MaasOptions options = Resolver.options(job.spec());
        Ownership ownership = new Ownership(api);
        Optional<Node> ours = warrant.coversInstance()
                ? marked(job, id)
                        .or(() -> api.machine(Operation.DESTROY, id)
                                .filter(node -> isOursWithoutAgentName(ownership, node, job)))
                : ownership.node(Operation.DESTROY, job.token(), id);
        if (ours.isEmpty()) {
            return afterRelease(job, id, warrant);
        }
        if (FormerNetwork.in(job.launch()).isPresent()) {
            // Another machine must not take the node between its release and the restoring of its links.
            reservations.renew(job.name(), id);
        } else {
            reservations.end(job.name(), id);
        }
        Node node = ours.get();
        if (!warrant.coversInstance()) {
            // Somebody else began this release, and is left to finish it. Only a node that is still ours is in the way.
            return !node.state().isBeingReleased();
        }
        if (warrant.reason() != DeleteReason.DESTROY
                && !options.deploy()
                && (node.state() == State.DEPLOYING || node.state() == State.DEPLOYED)) {
            throw node.busy(Operation.DESTROY, "not by Muster's doing, so only `destroy` or `--replace` releases it");
        }
        if (options.deploy() && node.state() != State.DEPLOYED && node.state() != State.RELEASING) {
            reservations.suspect(id);
        }
        release(node, options.erase());
        if (node.state() == State.RELEASE_FAILED) {
            // It has been released again, but may fail again: this has it backed off, and shown in status.
            throw new CloudException(node.failure(Operation.DESTROY), Outcome.EXISTS);
        }
        return true;
    }

    /** For a node that is no longer ours. Like {@link #remove}, it says whether anything is left. */
    boolean afterRelease(Job job, String id, Warrant warrant) {
        FormerNetwork.in(job.launch()).ifPresent(former -> restore(job, id, former, warrant));
        reservations.end(job.name(), id);
        catalog.forgetReadyNodes();
        return false;
    }

    void discard(Sighting sighting) {
        if (!sighting.token().isEmpty()) {
            new Ownership(api)
                    .node(
                            Operation.DESTROY,
                            sighting.token(),
                            sighting.instance().id())
                    .ifPresent(node -> release(node, Erase.NONE));
        }
    }

    /** A release clears the agent name at its start, so the node must have its annotations to be followed to the end. */
    private Optional<Node> marked(Job job, String id) {
        Optional<Node> node = api.allocatedTo(Operation.DESTROY, job.token(), id);
        Optional<Change> marking = node.filter(
                        each -> !each.locked() && !Marks.token(each).equals(job.token()))
                .flatMap(each -> Marks.toSet(each, Marks.of(job)));
        if (marking.isEmpty()) {
            return node;
        }
        api.write(Operation.DESTROY, marking.get());
        return api.allocatedTo(Operation.DESTROY, job.token(), id);
    }

    /** MAAS drops the owner and the annotations only when a release has succeeded. */
    private static boolean isOursWithoutAgentName(Ownership ownership, Node node, Job job) {
        return node.state().isBeingReleased()
                ? ownership.hasMarksOf(node, job.token())
                : ownership.isProvedByMarks(Operation.DESTROY, node, job.token());
    }

    /** A machine that was provisioned leaves its network behind, unless the node could not be deployed with that. */
    private void restore(Job job, String id, FormerNetwork former, Warrant warrant) {
        Function<Node, Optional<Change>> plan = node -> new NetworkPlan(node, former.interfaces(), catalog).next();
        try {
            Supplier<Node> ready = new ReadyNode(api, reservations, job.name(), id, Operation.DESTROY);
            Node node = ready.get();
            if ((warrant.reason() == DeleteReason.NEVER_PROVISIONED || !node.hasUsableLink())
                    && plan.apply(node).isPresent()
                    && new Ownership(api).wasLastAllocatedTo(Operation.DESTROY, node, job.token())) {
                new NodeReconciler(api, Operation.DESTROY, plan, ready).from(node);
            }
        } catch (CloudException e) {
            if (mayPass(e.error())) {
                throw e;
            }
            LOG.infof(
                    "The interfaces of node %s are left as they are: %s",
                    id, Texts.quoted(e.error().message()));
        }
    }

    /** A refusal is final: the node has been taken, say, or its old subnet is gone. */
    private static boolean mayPass(CloudError error) {
        return error.status() != null
                ? error.status() / 100 != 4 || error.status() == 401 || error.status() == 429
                : Stream.of(Finding.TIMEOUT, Finding.CONNECTION_FAILED, Finding.TLS_FAILED, Finding.INTERRUPTED)
                        .anyMatch(finding -> finding.code().equals(error.code()));
    }

    private void release(Node node, Erase erase) {
        if (node.state() == State.RELEASING) {
            return;
        }
        node.requireUnlocked(Operation.DESTROY, "released");
        if (node.state() == State.WITH_OPERATOR) {
            throw node.busy(Operation.DESTROY, "cannot be released from that");
        } else if (catalog.weakens(Operation.DESTROY, erase)) {
            throw CloudException.of(
                    Finding.IN_THE_WAY,
                    Operation.DESTROY,
                    WEAKER_ERASE + ", so Muster does not release node " + node.hostname()
                            + ". Turn that off in MAAS, or release the node there.");
        }
        Change release = Change.post("release it", node.path(), "release").with("comment", COMMENT);
        api.write(
                Operation.DESTROY,
                erase == Erase.NONE
                        ? release
                        : release.with("erase", true)
                                .with("quick_erase", erase == Erase.QUICK)
                                .with("secure_erase", erase == Erase.SECURE));
    }
}
