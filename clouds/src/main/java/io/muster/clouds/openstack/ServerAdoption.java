package io.muster.clouds.openstack;

import static java.util.Objects.requireNonNull;

import io.muster.core.diagnosis.Finding;
import io.muster.core.diagnosis.Operation;
import io.muster.provisioning.cloud.Adoption;
import io.muster.provisioning.cloud.CloudException;
import io.muster.provisioning.cloud.Job;
import java.util.List;
import java.util.Optional;

/** Puts Muster's tags on a server and takes them off, one by one, since replacing the list would drop other people's. */
record ServerAdoption(Servers servers, Inspector inspector, Ports ports, FloatingIps floatingIps, Volumes volumes)
        implements Adoption {

    @Override
    public List<Candidate> all() {
        return servers.all().stream()
                .filter(server -> !server.isEnding())
                .map(Inspector::candidate)
                .toList();
    }

    @Override
    public Optional<Found> inspect(String id) {
        return inspector.inspect(id);
    }

    @Override
    public Adoption afterReading(List<String> ids) {
        return new ServerAdoption(servers, inspector.afterReading(ids), ports, floatingIps, volumes);
    }

    /** The installation's tag comes last, so that no list shows the server without its token. */
    @Override
    public void mark(Job job) {
        String id = requireNonNull(job.instanceId());
        List<String> has = inspector
                .read(Operation.CONFIGURE, id)
                .map(whole -> whole.as(Server.class).allTags())
                .orElse(List.of());
        List<String> wanted = List.of(Marks.tokenTag(job.token()), Marks.installationTag(job.installation()));
        has.stream()
                .filter(tag -> Marks.isMark(tag) && !wanted.contains(tag))
                .forEach(tag -> servers.removeTag(id, tag));
        wanted.stream().filter(tag -> !has.contains(tag)).forEachOrdered(tag -> servers.addTag(id, tag));
    }

    /** The server comes first, since Nova refuses in some states, and its parts must then still be found by a destroy. */
    @Override
    public boolean unmark(Job job) {
        Optional<Server> server = servers.byId(Operation.CONFIGURE, requireNonNull(job.instanceId()))
                .filter(found -> !found.isEnding());
        if (server.isEmpty()) {
            return false;
        }
        untag(job, server.get());
        Ids ids = Ids.of(job.launch());
        if (ids.subnet() != null) {
            ports.unmark(job);
        }
        if (ids.floatingNetwork() != null) {
            floatingIps.unmark(Marks.of(job));
        }
        if (!Volumes.madeFor(job).isEmpty()) {
            volumes.unmark(job);
        }
        return true;
    }

    private void untag(Job job, Server server) {
        List<String> tags = server.tags();
        if (tags == null) {
            throw CloudException.of(
                    Finding.CONNECTION_FAILED,
                    Operation.CONFIGURE,
                    "Nova cannot reach one of its cells, and shows server " + server.id() + " without its tags");
        }
        // Another attempt that has adopted the server needs the installation's tag.
        boolean passedOn = !Marks.tokensIn(tags).stream().allMatch(job.token()::equals);
        List<String> ours =
                passedOn ? List.of(Marks.tokenTag(job.token())) : Marks.of(job).tags();
        ours.stream().filter(tags::contains).forEachOrdered(tag -> servers.removeTag(server.id(), tag));
    }
}
