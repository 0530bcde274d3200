package io.muster.simulation.clouds;

import static java.util.stream.Collectors.joining;

import io.muster.core.diagnosis.CloudError;
import io.muster.core.event.Patience;
import io.muster.core.spec.CloudKind;
import io.muster.provisioning.cloud.Account;
import io.muster.provisioning.cloud.Cloud;
import io.muster.provisioning.cloud.Permit;
import io.muster.simulation.world.Daemon;
import io.muster.simulation.world.World;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** An account: its project in a cloud, and what its operator has set. */
public final class Tenancy {

    static final Duration SETTLE_TIME = Duration.ofSeconds(60);

    /** The account's line in the accounts file. */
    record Entry(Project project, int edition) {}

    public final CloudKind cloud;
    public final Project project;
    Entry entry;
    public Consumer<Daemon> onCall = caller -> {};
    private final Project wrongProject;
    private final int concurrency;

    public Tenancy(World world, CloudKind cloud) {
        this.cloud = cloud;
        project = Project.of(cloud, world, cloud.id());
        wrongProject = Project.of(cloud, world, "another " + cloud.id());
        wrongProject.troubles.imageIsGone = true;
        entry = new Entry(project, 0);
        concurrency = world.pick(List.of(2, 8));
    }

    public String name() {
        return cloud.id();
    }

    /** Equal until the entry is edited. */
    private record Line(Tenancy account, Daemon provisioner, Entry entry) implements Account.Connector {
        @Override
        public Cloud connect(Permit permit) {
            return new Wire(
                    provisioner,
                    operation -> {
                        permit.check(operation);
                        account.onCall.accept(provisioner);
                    },
                    entry.project());
        }
    }

    public Account settings(Daemon provisioner) {
        return new Account(
                name(),
                cloud,
                new Patience(SETTLE_TIME, Duration.ofMinutes(5), Duration.ofMinutes(3)),
                Duration.ofMinutes(1),
                concurrency,
                new Line(this, provisioner, entry));
    }

    /** An edit may point the account at another project, in which none of its instances is found. */
    public void edit(boolean wrongly) {
        entry = new Entry(wrongly ? wrongProject : project, entry.edition() + 1);
    }

    /** A machine that joined a hold has another's error, with parts left out. */
    public boolean hasSaid(String message) {
        String form = Stream.of(message.split(CloudError.LEFT_OUT, -1))
                .map(Pattern::quote)
                .collect(joining(".+"));
        return Stream.of(project, wrongProject)
                .anyMatch(each ->
                        each.said.contains(message) || each.said.stream().anyMatch(said -> said.matches(form)));
    }

    public boolean isMisdirected() {
        return !entry.project().equals(project);
    }
}
