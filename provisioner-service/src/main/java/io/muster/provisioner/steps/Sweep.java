package io.muster.provisioner.steps;

import static java.util.stream.Collectors.toSet;

import io.muster.core.diagnosis.Operation;
import io.muster.core.lifecycle.Attempt;
import io.muster.core.text.Texts;
import io.muster.provisioner.cloud.Cloud;
import io.muster.provisioner.cloud.CloudException;
import io.muster.provisioner.cloud.Sighting;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Deletes what a create made after it had been given up for lost: latecomers of closed attempts, and twins. */
final class Sweep {
    private static final System.Logger LOG = System.getLogger(Sweep.class.getName());
    private static final int MOST_DELETES_A_ROUND = 100;
    private static final int MOST_STRAYS = 100;

    private final Bench bench;
    private List<String> reportedStrays = List.of();
    private boolean running;

    Sweep(Bench bench) {
        this.bench = bench;
    }

    List<String> strays() {
        return reportedStrays;
    }

    void run(List<Sighting> sightings) {
        Map<String, Attempt> open = bench.machines.values().stream()
                .flatMap(each -> Stream.ofNullable(each.machine.attempt()))
                .collect(Collectors.toMap(Attempt::token, Function.identity()));
        List<Sighting> twins = new ArrayList<>();
        List<Sighting> unclaimed = new ArrayList<>();
        for (Sighting sighting : sightings) {
            Attempt attempt = open.get(sighting.token());
            if (sighting.condition() == Sighting.Condition.GONE) {
                continue;
            }
            if (attempt == null) {
                unclaimed.add(sighting);
            } else if (attempt.instance() != null
                    && !attempt.instance().id().equals(sighting.instance().id())) {
                twins.add(sighting);
            }
        }
        if (twins.isEmpty() && unclaimed.isEmpty()) {
            reportedStrays = List.of();
        } else if (!running) {
            running = true;
            bench.call(
                    Operation.DESTROY,
                    cloud -> sweep(cloud, twins, unclaimed),
                    this::report,
                    failure -> running = false);
        }
    }

    /** Returns the ids of the strays: instances with our mark and a token that the log has never held. */
    private List<String> sweep(Cloud cloud, List<Sighting> twins, List<Sighting> unclaimed) {
        Map<String, Boolean> closed = bench.surroundings
                .index()
                .closed(unclaimed.stream().map(Sighting::token).collect(toSet()));
        Stream.concat(twins.stream(), unclaimed.stream().filter(each -> closed.getOrDefault(each.token(), false)))
                .limit(MOST_DELETES_A_ROUND)
                .forEachOrdered(extra -> discard(cloud, extra));
        return unclaimed.stream()
                .filter(each -> !closed.containsKey(each.token()))
                .map(each -> each.instance().id())
                .sorted()
                .limit(MOST_STRAYS)
                .toList();
    }

    private static void discard(Cloud cloud, Sighting extra) {
        String id = Texts.quoted(extra.instance().id());
        try {
            cloud.discard(extra);
            LOG.log(System.Logger.Level.INFO, "Deleted instance " + id + ", which a lost create made too late");
        } catch (CloudException e) {
            LOG.log(
                    System.Logger.Level.WARNING,
                    "Instance " + id + " is surplus, and is left for the next sweep: "
                            + e.error().message());
        }
    }

    private void report(List<String> strays) {
        running = false;
        strays.stream()
                .filter(id -> !reportedStrays.contains(id))
                .forEach(id -> LOG.log(
                        System.Logger.Level.WARNING,
                        "Instance " + Texts.quoted(id) + " in account "
                                + bench.account().name()
                                + " has this installation's mark and no known token. It is left alone"));
        reportedStrays = strays;
    }
}
