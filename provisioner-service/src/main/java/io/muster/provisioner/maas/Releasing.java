package io.muster.provisioner.maas;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.muster.core.diagnosis.Finding;
import io.muster.core.diagnosis.Operation;
import io.muster.core.event.DeleteReason;
import io.muster.core.event.Outcome;
import io.muster.core.lifecycle.Warrant;
import io.muster.core.spec.MaasOptions;
import io.muster.core.spec.MaasOptions.Erase;
import io.muster.provisioner.cloud.CloudException;
import io.muster.provisioner.cloud.Job;
import io.muster.provisioner.cloud.Sighting;
import java.util.Optional;

/** Hands nodes back. MAAS releases whatever it is told to, so each release directly follows a read that proves it ours. */
record Releasing(Api api, Catalog catalog, Reservations reservations) {

    /** Returns whether the node is still ours, or still on its way back. */
    boolean remove(Job job, Warrant warrant) {
        String id = requireNonNullElse(
                job.instanceId(), requireNonNull(job.launch().ids().get(Resolver.NODE)));
        MaasOptions options = Resolver.options(job.spec());
        Optional<Node> ours = warrant.coversInstance()
                ? marked(job, id).or(() -> onItsWayBack(job, id))
                : api.allocatedTo(Operation.DESTROY, job.token(), id);
        reservations.end(job.name(), id);
        if (ours.isEmpty()) {
            catalog.forgetReadyNodes();
            return false;
        }
        Node node = ours.get();
        if (!warrant.coversInstance()) {
            // Somebody else began this release, and is left to finish it. Only a node that is still ours is in the way.
            return node.state() != State.RELEASING && node.state() != State.RELEASE_FAILED;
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

    void discard(Sighting sighting) {
        if (!sighting.token().isEmpty()) {
            api.allocatedTo(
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
    private Optional<Node> onItsWayBack(Job job, String id) {
        return api.machine(Operation.DESTROY, id)
                .filter(node -> node.state() == State.RELEASING || node.state() == State.RELEASE_FAILED)
                .filter(node -> Marks.token(node).equals(job.token())
                        && api.user().username().equals(node.owner()));
    }

    private void release(Node node, Erase erase) {
        if (node.state() == State.RELEASING) {
            return;
        } else if (node.locked()) {
            throw CloudException.of(
                    Finding.BUSY,
                    Operation.DESTROY,
                    "Node " + node.hostname() + " is locked, and cannot be released until it is unlocked.");
        } else if (node.state() == State.WITH_OPERATOR) {
            throw node.busy(Operation.DESTROY, "cannot be released from that");
        }
        Change release = Change.post("release it", node.path(), "release").with("comment", "Released by Muster");
        api.write(
                Operation.DESTROY,
                erase == Erase.NONE
                        ? release
                        : release.with("erase", true)
                                .with("quick_erase", erase == Erase.QUICK)
                                .with("secure_erase", erase == Erase.SECURE));
    }
}
