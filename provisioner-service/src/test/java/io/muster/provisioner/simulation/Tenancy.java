package io.muster.provisioner.simulation;

import io.muster.core.event.Patience;
import io.muster.core.spec.CloudKind;
import io.muster.provisioner.cloud.Account;
import java.time.Duration;
import java.util.List;

/** An account: its project in a cloud, and what its operator has set. */
final class Tenancy {

    static final Duration SETTLE_TIME = Duration.ofSeconds(60);

    /** The account's line in the accounts file. */
    record Entry(Project project, int edition) {}

    final CloudKind cloud;
    final Project project;
    Entry entry;
    boolean paused;

    private final Project wrongProject;
    private final int concurrency;

    Tenancy(World world, CloudKind cloud) {
        this.cloud = cloud;
        project = Project.of(cloud, world, cloud.id());
        wrongProject = Project.of(cloud, world, "another " + cloud.id());
        wrongProject.troubles.imageIsGone = true;
        entry = new Entry(project, 0);
        concurrency = world.pick(List.of(2, 8));
    }

    String name() {
        return cloud.id();
    }

    Account settings() {
        return new Account(
                name(),
                cloud,
                new Patience(SETTLE_TIME, Duration.ofMinutes(5), Duration.ofMinutes(3)),
                Duration.ofMinutes(1),
                concurrency,
                permit -> {
                    throw new AssertionError("The runner connects");
                });
    }

    /** An edit may point the account at another project, in which none of its instances is found. */
    void edit(boolean wrongly) {
        entry = new Entry(wrongly ? wrongProject : project, entry.edition() + 1);
    }

    boolean hasSaid(String message) {
        return project.said.contains(message) || wrongProject.said.contains(message);
    }

    boolean isMisdirected() {
        return !entry.project().equals(project);
    }
}
