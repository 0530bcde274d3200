package io.muster.cli.view;

import io.muster.cli.client.Sleeper;
import io.muster.core.api.MachineStatus;
import io.muster.core.api.PoolStatus;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps a {@link MachineTable} on a terminal up to date. */
final class LiveProgress implements Progress {
    private final Screen screen;
    private final Sleeper time;
    private final Instant start;
    private String tally = "";
    private List<PoolStatus> pools = List.of();
    private List<MachineStatus> machines = List.of();

    LiveProgress(Screen screen, Sleeper time) {
        this.screen = screen;
        this.time = time;
        this.start = time.now();
    }

    @Override
    public void show(String newTally, List<PoolStatus> newPools, List<MachineStatus> newMachines) {
        tally = newTally;
        pools = newPools;
        machines = newMachines;
        draw(null);
    }

    @Override
    public void outage(String why) {
        draw("This is out of date, since " + why);
    }

    @Override
    public void end() {
        screen.erase();
    }

    private void draw(@Nullable String notice) {
        screen.draw(new MachineTable(
                "[" + Phrases.roughly(time.since(start)) + "] " + tally, notice, pools, machines, time.now()));
    }
}
