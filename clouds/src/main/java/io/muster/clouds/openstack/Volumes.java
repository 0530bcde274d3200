package io.muster.clouds.openstack;

import static java.util.stream.Collectors.toSet;

import io.muster.core.diagnosis.Finding;
import io.muster.core.diagnosis.Operation;
import io.muster.core.lifecycle.Warrant;
import io.muster.core.spec.Build;
import io.muster.core.spec.Volume;
import io.muster.core.text.Texts;
import io.muster.provisioning.cloud.CloudException;
import io.muster.provisioning.cloud.Job;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jboss.logging.Logger;

/**
 * The volumes that go with a server. Nova makes them and deletes them with it, but gives them no mark, and says nothing if it
 * fails to delete one. So they are marked while the server still names them, and can be found once it is gone.
 */
final class Volumes {
    private static final Logger LOG = Logger.getLogger(Volumes.class);
    private static final String SERVER_KEY = "muster-server";
    private static final Set<String> PASSING = Set.of("creating", "downloading", "detaching", "deleting");

    /** Of the volumes that Nova would delete with a server: how many are marked, and the ids of the others. */
    private record Doomed(int marked, List<String> kept, List<String> unmarked) {}

    private final Cinder cinder;

    Volumes(Cinder cinder) {
        this.cinder = cinder;
    }

    /** The boot volume, if any, and the data volumes. */
    static List<Volume> wantedBy(Build build) {
        Stream<Volume> boot = Stream.ofNullable(build.diskGb()).map(sizeGb -> new Volume(sizeGb, build.diskType()));
        return Stream.concat(boot, build.volumes().stream()).toList();
    }

    /** An adopted server has none of Muster's making, whatever its spec lists. */
    static List<Volume> madeFor(Job job) {
        return job.launch().adopted() ? List.of() : wantedBy(job.spec().build());
    }

    void mark(Job job, Server server) {
        mark(Operation.CONFIGURE, job, server, doomed(Operation.CONFIGURE, job, server));
    }

    /** @throws CloudException if the server's delete would take a kept volume with it */
    void prepareDelete(Job job, Server server) {
        Doomed doomed = doomed(Operation.DESTROY, job, server);
        if (!doomed.kept().isEmpty()) {
            throw CloudException.of(
                    Finding.IN_THE_WAY,
                    Operation.DESTROY,
                    "Nova would delete a kept volume with server " + server.id() + ": "
                            + String.join(", ", doomed.kept())
                            + ". Turn its `delete_on_termination` off, or detach it.");
        }
        mark(Operation.DESTROY, job, server, doomed);
    }

    /** The token goes last, since a repeat finds the volume by it. */
    void unmark(Job job) {
        Map<String, String> token = Map.of(Marks.TOKEN, job.token());
        cinder.with(Operation.CONFIGURE, token).stream()
                .filter(volume -> !volume.isKept())
                .forEach(volume -> cinder.removeMetadata(
                        volume, List.of(Cinder.VOLUME_KEY, SERVER_KEY, Marks.INSTALLATION, Marks.TOKEN)));
    }

    /** For when the attempt's servers are gone. Returns whether any volume was still there. */
    boolean removeAll(Marks marks, Warrant warrant) {
        boolean any = false;
        for (Cinder.Detail volume : marked(Operation.DESTROY, marks)) {
            if (servesAnotherServer(volume)) {
                LOG.warnf(
                        "Leaving volume %s of attempt %s, which somebody moved to another server",
                        Texts.quoted(volume.id()), marks.token());
                continue;
            }
            any = true;
            // One that is still attached may belong to a server that Nova wrongly denies.
            if (!PASSING.contains(volume.status())
                    && (warrant.coversInstance() || volume.attachments().isEmpty())) {
                cinder.delete(
                        volume.id(),
                        "Delete them; or, to keep the volume, take `" + Cinder.VOLUME_KEY + "` out of its metadata.");
            }
        }
        return any;
    }

    List<Cinder.Detail> marked(Operation operation, Marks marks) {
        return cinder.with(operation, marks.metadata()).stream()
                .filter(volume ->
                        !volume.isKept() && volume.id().equals(volume.metadata().get(Cinder.VOLUME_KEY)))
                .toList();
    }

    private static boolean servesAnotherServer(Cinder.Detail volume) {
        return volume.attachments().stream()
                .anyMatch(each ->
                        !Objects.equals(each.serverId(), volume.metadata().get(SERVER_KEY)));
    }

    private Doomed doomed(Operation operation, Job job, Server server) {
        List<String> ids = server.ownVolumeIds();
        Set<String> marked = ids.isEmpty() || madeFor(job).isEmpty()
                ? Set.of()
                : marked(operation, Marks.of(job)).stream()
                        .filter(volume -> server.id().equals(volume.metadata().get(SERVER_KEY)))
                        .map(Cinder.Detail::id)
                        .collect(toSet());
        List<String> others = ids.stream().filter(id -> !marked.contains(id)).toList();
        List<String> kept = others.stream()
                .filter(id ->
                        cinder.byId(operation, id).filter(Cinder.Detail::isKept).isPresent())
                .toList();
        return new Doomed(
                marked.size(),
                kept,
                others.stream().filter(id -> !kept.contains(id)).toList());
    }

    /** Once a server has as many marked volumes as were asked for, any other is somebody's later addition. */
    private void mark(Operation operation, Job job, Server server, Doomed doomed) {
        doomed.unmarked().stream()
                .limit(Math.max(0, madeFor(job).size() - doomed.marked()))
                .forEach(id -> {
                    Map<String, String> metadata = new TreeMap<>(Marks.of(job).metadata());
                    metadata.put(Cinder.VOLUME_KEY, id);
                    metadata.put(SERVER_KEY, server.id());
                    cinder.addMetadata(operation, id, metadata);
                });
    }
}
