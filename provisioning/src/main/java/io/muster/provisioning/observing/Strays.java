package io.muster.provisioning.observing;

import io.muster.core.diagnosis.Finding;
import io.muster.core.diagnosis.Operation;
import io.muster.core.lifecycle.Machine;
import io.muster.core.spec.MachineSpec;
import io.muster.core.text.Texts;
import io.muster.provisioning.cloud.Adoption;
import io.muster.provisioning.cloud.Cloud;
import io.muster.provisioning.cloud.CloudException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * An account's instances that have this installation's mark and belong to no machine. A restored log lacks all that was
 * made after its backup, so there a machine is not created beside a stray of its name. Its checks block, so they are made
 * within a cloud call.
 */
public final class Strays {

    /** One list serves a whole fleet's creates. */
    private static final Duration LIST_KEPT = Duration.ofSeconds(10);

    private final InstantSource clock;
    private final TokenIndex index;
    private final AtomicInteger generation = new AtomicInteger();
    private volatile boolean restored;
    private volatile @Nullable Listed last;

    private record Listed(int generation, Instant at, List<Adoption.Candidate> strays) {}

    public Strays(InstantSource clock, TokenIndex index) {
        this.clock = clock;
        this.index = index;
    }

    public void noteRestored() {
        restored = true;
    }

    /** The next check reads the cloud, even if a list is under way now. */
    public void forgetList() {
        generation.incrementAndGet();
    }

    /** Throws if the machine must not be created. It makes no call in an installation that was never restored. */
    public void requireNone(Cloud cloud, Machine machine) {
        List<String> ids = restored ? namesakes(cloud, machine) : List.of();
        if (!ids.isEmpty()) {
            String id = Texts.line(ids.get(0), 400);
            throw CloudException.of(
                    Finding.STRAY,
                    Operation.CREATE,
                    "The cloud has an instance of this name, which the restored log does not know. Take it with"
                            + " `muster retry " + machine.name() + " --adopt " + id + "`, or delete it.");
        }
    }

    /** Throws unless the instance is a stray of the machine's name. */
    public void requireNamesake(Cloud cloud, Machine machine, String id) {
        if (!namesakes(cloud, machine).contains(id)) {
            forgetList();
            throw Adoption.refusal(id, "it is no stray of this machine's name");
        }
    }

    private List<String> namesakes(Cloud cloud, Machine machine) {
        MachineSpec spec = machine.order().spec();
        String name = spec.cloud().dialect().nameInCloud(machine.name(), spec.labels());
        return all(cloud, machine.order().installation()).stream()
                .filter(stray -> name.equals(stray.madeFor()) || machine.name().equals(stray.madeFor()))
                .map(Adoption.Candidate::id)
                .sorted()
                .toList();
    }

    private List<Adoption.Candidate> all(Cloud cloud, String installation) {
        int current = generation.get();
        Listed known = last;
        if (known != null
                && known.generation() == current
                && clock.instant().isBefore(known.at().plus(LIST_KEPT))) {
            return known.strays();
        }
        cloud.identity();
        List<Adoption.Candidate> ours = cloud.adoption().map(Adoption::all).orElse(List.of()).stream()
                .filter(instance -> installation.equals(instance.installation()))
                .toList();
        Set<String> taken = new Ownership(installation, index).taken(ours).keySet();
        List<Adoption.Candidate> strays =
                ours.stream().filter(instance -> !taken.contains(instance.id())).toList();
        last = new Listed(current, clock.instant(), strays);
        return strays;
    }
}
