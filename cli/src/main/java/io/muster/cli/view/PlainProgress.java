package io.muster.cli.view;

import io.muster.cli.client.Sleeper;
import io.muster.core.api.MachineStatus;
import io.muster.core.api.PoolStatus;
import io.muster.core.text.Durations;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Tells what has changed during a wait, in a number of lines that does not grow with the fleet. */
final class PlainProgress implements Progress {
    private static final Duration SHORTEST_SILENCE = Duration.ofSeconds(1);
    private static final Duration LONGEST_SILENCE = Duration.ofSeconds(30);
    private static final int MOST_TROUBLES_AT_ONCE = 5;
    private static final int MOST_POOLS_AT_ONCE = 5;
    private static final int MOST_TROUBLE_LINES = 50;

    private final Printer out;
    private final Sleeper time;
    private final Instant start;
    private final Map<ErrorGroup.Kind, Integer> toldSizes = new HashMap<>();
    private final Map<String, String> toldOfPools = new HashMap<>();
    private String toldTally = "";
    private Instant silentUntil;
    private int troubleLines;
    private boolean away;

    PlainProgress(Printer out, Sleeper time) {
        this.out = out;
        this.time = time;
        this.start = time.now();
        this.silentUntil = start;
    }

    @Override
    public void show(String tally, List<PoolStatus> pools, List<MachineStatus> machines) {
        if (away) {
            away = false;
            say("The server is back.");
        } else if (time.now().isBefore(silentUntil)) {
            return;
        }
        if (!tally.equals(toldTally)) {
            toldTally = tally;
            say(tally);
        }
        tellOf(pools);
        List<ErrorGroup> news = ErrorGroup.among(machines).stream()
                .filter(this::isNews)
                .limit(Math.min(MOST_TROUBLES_AT_ONCE, MOST_TROUBLE_LINES - troubleLines))
                .toList();
        for (ErrorGroup trouble : news) {
            toldSizes.put(trouble.kind(), trouble.machines().size());
            say(trouble.oneLine(time.now()));
            if (++troubleLines == MOST_TROUBLE_LINES) {
                say("Further troubles are left to the summary and to `muster status`.");
            }
        }
    }

    @Override
    public void outage(String why) {
        if (!away) {
            away = true;
            say("Still waiting, though " + why);
        }
    }

    @Override
    public void end() {}

    private void tellOf(List<PoolStatus> pools) {
        List<PoolStatus> news = pools.stream()
                .filter(pool ->
                        !PoolReport.isWell(pool) && !PoolReport.oneLine(pool).equals(toldOfPools.get(pool.name())))
                .sorted(PoolReport.URGENCY)
                .limit(MOST_POOLS_AT_ONCE)
                .toList();
        for (PoolStatus pool : news) {
            String line = PoolReport.oneLine(pool);
            toldOfPools.put(pool.name(), line);
            say(line);
        }
    }

    /** The longer a wait has lasted, the less often it speaks. */
    private void say(String text) {
        Duration elapsed = time.since(start);
        out.line("[" + Phrases.roughly(elapsed) + "] " + text);
        silentUntil = time.now().plus(Durations.within(elapsed.dividedBy(10), SHORTEST_SILENCE, LONGEST_SILENCE));
    }

    /** The tally counts every machine, so a trouble is told again only when it has doubled. */
    private boolean isNews(ErrorGroup trouble) {
        return trouble.machines().size() >= 2 * toldSizes.getOrDefault(trouble.kind(), 0);
    }
}
