package io.muster.stack;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Two replicas of each service, each of which runs either a former release or this one. */
public final class TwoReleases extends PlainServers {
    private final Installation former;
    private final StackOptions options = new StackOptions(ports.first(), null, 2);

    /** {@code former} is a built checkout or an unpacked archive. All services start as that release. */
    public TwoReleases(Path folder, Path former) throws IOException, InterruptedException {
        super(folder);
        this.former = new Installation(former);
        for (Replica replica : Replica.all(options)) {
            start(replica, this.former);
        }
        await(() -> Replica.all(options).stream().allMatch(Replica::isReady));
    }

    /** Those of the two request-services. */
    public List<String> urls() {
        return List.of(ports.url(Service.REQUEST), ports.ofReplica(2).url(Service.REQUEST));
    }

    /** Returns once the process, such as {@code status-service-2}, is ready again as this release. */
    public void upgrade(String process) throws IOException, InterruptedException {
        Replica replica = Replica.all(options).stream()
                .filter(each -> each.name().equals(process))
                .findFirst()
                .orElseThrow();
        stop(process);
        start(replica, installation);
        await(replica::isReady);
    }

    private void start(Replica replica, Installation release) throws IOException {
        run(
                replica.name(),
                new ServiceProgram(replica.service(), release, home, options)
                        .prepare()
                        .with(replica.ownSettings()));
    }
}
