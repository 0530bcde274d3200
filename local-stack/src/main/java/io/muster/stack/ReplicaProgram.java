package io.muster.stack;

import java.io.IOException;
import java.util.Optional;
import java.util.Set;

/** Runs a service's program as one of its replicas. */
record ReplicaProgram(Replica replica, Program service, StackHome home) implements Program {

    @Override
    public String name() {
        return replica.name();
    }

    @Override
    public StopOrder tier() {
        return service.tier();
    }

    @Override
    public Set<String> needs() {
        return service.needs();
    }

    @Override
    public Command prepare() throws IOException, InterruptedException {
        if (!Patience.await(Supervisor.START_LIMIT, () -> !Rebuild.keepsStopped(home, replica.service()))) {
            throw new StackException("`muster rebuild` is still at work on its database");
        }
        return service.prepare().with(replica.ownSettings());
    }

    @Override
    public boolean isReady(long pid) {
        return replica.isReady();
    }

    @Override
    public Optional<ClassArchive> classArchive() {
        return service.classArchive();
    }
}
