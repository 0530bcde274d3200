package io.muster.provisioning.plan;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import io.muster.core.api.Plan;
import io.muster.core.diagnosis.CloudError;
import io.muster.core.diagnosis.Finding;
import io.muster.core.diagnosis.Operation;
import io.muster.core.event.Warning;
import io.muster.core.lifecycle.Attempt;
import io.muster.core.lifecycle.Machine;
import io.muster.core.lifecycle.Power;
import io.muster.core.plan.Answer;
import io.muster.core.text.Texts;
import io.muster.provisioning.calls.CloudCalls;
import io.muster.provisioning.cloud.Cloud;
import io.muster.provisioning.cloud.CloudException;
import io.muster.provisioning.cloud.Job;
import io.muster.provisioning.cloud.Sighting;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Looks at running machines' instances with one list, and at each of their images once. */
final class Inspection {
    /** For more machines than this, listing all of the installation's takes fewer calls. */
    private static final int MOST_LISTED_BY_TOKEN = 50;

    /** Once this many that the list lacks have proved to be gone, the list is believed. */
    private static final int MOST_CONFIRMED = 20;

    private static final int LONGEST_CONSOLE = 64 * 1024;

    private final Cloud cloud;
    private final SurveyResults results;
    private final Map<String, List<Warning>> imageWarnings = new HashMap<>();
    private int confirmed;

    Inspection(Cloud cloud, SurveyResults results) {
        this.cloud = cloud;
        this.results = results;
    }

    void lookAt(List<Machine> machines) {
        List<Machine> running = machines.stream()
                .filter(machine ->
                        machine.attempt() != null && attempt(machine).stage().isInService())
                .toList();
        if (running.isEmpty()) {
            return;
        }
        String identity = cloud.identity();
        Set<String> tokens = running.size() > MOST_LISTED_BY_TOKEN
                ? Set.of()
                : running.stream().map(machine -> attempt(machine).token()).collect(toSet());
        Map<String, Sighting> listed = new HashMap<>();
        cloud.list(running.get(0).order().installation(), tokens)
                .forEach(sighting -> listed.put(sighting.instance().id(), sighting));
        for (Machine machine : running) {
            if (results.isOver()) {
                return;
            }
            results.add(machine.name(), check(machine, identity, listed));
        }
    }

    String console(Machine machine) {
        if (machine.attempt() == null || attempt(machine).instance() == null) {
            return "";
        }
        CloudCalls.requireIdentity(attempt(machine).launch().identity(), cloud, Operation.OBSERVE);
        String text = cloud.console()
                .orElseThrow(CloudException.cannot("show a serial console"))
                .read(job(machine));
        return text.substring(Math.max(0, text.length() - LONGEST_CONSOLE));
    }

    private Answer.Check check(Machine machine, String identity, Map<String, Sighting> listed) {
        Attempt attempt = attempt(machine);
        if (!attempt.launch().identity().equals(identity)) {
            String message = "The instance was made in " + attempt.launch().identity()
                    + ", and the account now leads to " + identity + ".";
            return new Answer.Check(attempt.token(), null, List.of(new Warning(Plan.UNCHECKED, message)));
        }
        String id = requireNonNull(attempt.instance()).id();
        Sighting sighting = Optional.ofNullable(listed.get(id))
                .filter(each -> !each.isRemnant())
                .or(() -> confirm(machine))
                .orElse(null);
        if (sighting == null || isGone(sighting)) {
            CloudError vanished =
                    Finding.INSTANCE_VANISHED.error(Operation.OBSERVE, "The cloud no longer has its instance.");
            return new Answer.Check(
                    attempt.token(),
                    sighting == null ? vanished : requireNonNullElse(sighting.fault(), vanished),
                    List.of());
        }
        List<Warning> warnings = new ArrayList<>();
        if (sighting.condition() != Sighting.Condition.RUNNING
                && attempt.power().equals(Power.ON)) {
            warnings.add(new Warning(
                    Warning.NOT_RUNNING,
                    "The cloud reports the instance as " + sighting.instance().state() + "."));
        }
        if (attempt.launch().imageId() != null) {
            warnings.addAll(imageWarnings.computeIfAbsent(attempt.launch().imageId(), this::checkImage));
        }
        return new Answer.Check(attempt.token(), null, warnings);
    }

    /** A list misses an instance that has lost its marks, which a read by id does not. */
    private Optional<Sighting> confirm(Machine machine) {
        if (confirmed >= MOST_CONFIRMED) {
            return Optional.empty();
        }
        Optional<Sighting> found = cloud.find(job(machine));
        if (found.map(Inspection::isGone).orElse(true)) {
            confirmed++;
        }
        return found;
    }

    /** An image that cannot be checked must not get in the way of seeing the instances. */
    private List<Warning> checkImage(String id) {
        try {
            return cloud.hasImage(id)
                    ? List.of()
                    : List.of(new Warning(
                            Warning.IMAGE_GONE, "Image " + id + " no longer exists. The instance is not affected."));
        } catch (CloudException e) {
            results.fault(e.error());
            return List.of(new Warning(
                    Plan.UNCHECKED,
                    "Image " + id + " could not be checked: "
                            + Texts.line(e.error().message(), 200)));
        }
    }

    private static Job job(Machine machine) {
        Attempt attempt = attempt(machine);
        return new Job(
                machine.order().installation(),
                attempt.token(),
                machine.name(),
                machine.activeSpec(),
                attempt.launch(),
                requireNonNull(attempt.instance()).id(),
                secret -> {
                    throw new IllegalStateException("A read needs no secret");
                });
    }

    private static boolean isGone(Sighting sighting) {
        return !sighting.exists();
    }

    private static Attempt attempt(Machine machine) {
        return requireNonNull(machine.attempt());
    }
}
