package io.muster.clouds.openstack;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toSet;

import io.muster.provisioning.cloud.BulkRemoval;
import io.muster.provisioning.cloud.Job;
import java.lang.annotation.Target;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;

/** Nova deletes one server a request, so only the reads are shared. A server that they do not show is read by itself. */
record ServerBulkRemoval(Servers servers, Removal removal, InstantSource clock) implements BulkRemoval {
    /** Long enough for a delete that was just sent, however Nova's clock differs from ours. */
    private static final Duration RECENT = Duration.ofMinutes(10);

    @Override
    public Remover begin(List<Target> targets) {
        Map<String, List<Server>> byToken = targets.stream()
                .map(Target::job)
                .collect(groupingBy(Job::installation, mapping(Job::token, toSet())))
                .entrySet()
                .stream()
                .flatMap(tokens -> servers.ofAttempts(tokens.getKey(), tokens.getValue()).stream())
                .collect(groupingBy(Server::token));
        return (job, warrant) -> {
            List<Server> listed = byToken.getOrDefault(job.token(), List.of());
            return listed.stream().anyMatch(server -> server.id().equals(job.instanceId()))
                    ? removal.remove(job, warrant, listed)
                    : removal.remove(job, warrant);
        };
    }

    /** A list of changes says of a server that it is deleted. That another list lacks it would prove nothing. */
    @Override
    public Remover follow(List<Target> targets) {
        Map<String, Server> changed = servers.changedSince(
                clock.instant().minus(RECENT),
                targets.stream()
                        .map(target -> requireNonNull(target.job().instanceId()))
                        .collect(toSet()));
        return (job, warrant) -> {
            Server server = changed.get(job.instanceId());
            if (server == null) {
                return removal.remove(job, warrant);
            }
            if (server.isSoftDeleted()) {
                return removal.remove(job, warrant, List.of(server));
            }
            return !server.isDeleted() || removal.remove(job, warrant, List.of());
        };
    }
}
