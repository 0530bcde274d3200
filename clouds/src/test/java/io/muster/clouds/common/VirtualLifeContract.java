package io.muster.clouds.common;

import static org.assertj.core.api.Assertions.assertThat;

import io.muster.core.event.DeleteReason;
import io.muster.core.event.Outcome;
import io.muster.provisioning.cloud.Adoption;
import io.muster.provisioning.cloud.Job;
import io.muster.provisioning.cloud.KeptVolumes;
import io.muster.provisioning.cloud.Sighting;
import io.muster.provisioning.cloud.VolumeJob;
import io.muster.simulator.control.Effect;
import io.muster.simulator.control.Fault;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What the adapter of a cloud of virtual machines does besides: kept volumes, growth in place and the serial console. */
public abstract class VirtualLifeContract extends LifeContract {

    /** The size of each data volume that exists, by the ledger, in any order. */
    protected abstract List<Integer> dataVolumeSizes();

    /** The simulator's name for the call that makes a volume. */
    protected abstract String createVolumeCall();

    @Test
    void aKeptVolumeOutlivesItsInstanceAndGoesToTheNext() {
        Job first = provisioned(job(plainMachine() + ", volumes: [{sizeGb: 11}]"));
        VolumeJob volume = attached(first);
        assertThat(disk(volume).holders()).containsExactly(first.instanceId());

        removeFully(first);
        letTimePass();

        assertThat(dataVolumeSizes()).containsExactly(20);
        assertThat(cloud.leftovers().map(left -> left.of(first)).orElse(List.of()))
                .isEmpty();
        assertThat(cloud.list(INSTALLATION, Set.of())).noneMatch(Sighting::exists);
        Job second = provisioned(job());
        volumes().attach(second, volume);
        letTimePass();
        assertThat(disk(volume).holders()).containsExactly(second.instanceId());
        assertThat(disk(volume).condition()).isEqualTo(KeptVolumes.Condition.SETTLED);
    }

    @Test
    void aVolumeWhoseCreateGotNoAnswerIsFoundByItsMarksAndCanBeDeleted() {
        VolumeJob volume = volumeFor(provisioned(job()));
        assertThat(volumes().find(volume)).isEmpty();
        control().inject(Fault.once(createVolumeCall(), new Effect.LoseReply()));

        assertThat(failureOf(() -> volumes().create(volume)).outcome()).isEqualTo(Outcome.UNKNOWN);
        letTimePass();
        VolumeJob found = volume.withId(disk(volume).id());
        assertThat(dataVolumeSizes()).containsExactly(20);
        volumes().delete(found, warrant(DeleteReason.DESTROY_VOLUME));
        letTimePass();
        volumes().delete(found, warrant(DeleteReason.DESTROY_VOLUME));

        assertThat(volumes().find(found)).isEmpty();
        assertThat(dataVolumeSizes()).isEmpty();
    }

    @Test
    void volumesGrowWhileTheirInstanceRuns() {
        Job job = provisioned(job(plainMachine() + ", volumes: [{sizeGb: 11}, {sizeGb: 12}]"));
        VolumeJob kept = attached(job);
        Job grown = job.withSpec(spec(plainMachine() + ", volumes: [{sizeGb: 15}, {sizeGb: 12}]"));

        volumes().grow(kept.withSize(30));
        for (int round = 0;
                !cloud.adjustments()
                        .orElseThrow()
                        .growVolumes(grown, job.spec().build().volumes());
                round++) {
            assertThat(round).as("rounds of growing").isLessThan(10);
            letTimePass();
        }
        letTimePass();

        assertThat(dataVolumeSizes()).containsExactlyInAnyOrder(15, 12, 30);
        assertThat(disk(kept).sizeGb()).isEqualTo(30);
        assertThat(runs(job.instanceId())).isTrue();
    }

    @Test
    void aVolumeThatIsHandedBackIsNoLongerFoundByItsMarks() {
        VolumeJob volume = attached(provisioned(job()));

        volumes().unmark(volume);
        letTimePass();

        assertThat(volumes().find(volume.withId(null))).isEmpty();
        assertThat(dataVolumeSizes()).containsExactly(20);
    }

    @Test
    void theSerialConsoleHasWhatTheGuestPrinted() {
        Job job = provisioned(job());

        assertThat(cloud.console().orElseThrow().read(job)).contains("login:");
    }

    protected final VolumeJob attached(Job job) {
        VolumeJob wanted = volumeFor(job);
        VolumeJob volume = wanted.withId(volumes().create(wanted));
        letTimePass();
        volumes().attach(job, volume);
        letTimePass();
        return volume;
    }

    protected final KeptVolumes.Disk disk(VolumeJob volume) {
        return volumes().find(volume).orElseThrow();
    }

    protected final KeptVolumes volumes() {
        return cloud.keptVolumes().orElseThrow();
    }

    private VolumeJob volumeFor(Job job) {
        String zone = cloud.find(job).orElseThrow().instance().zone();
        return new VolumeJob(INSTALLATION, new UUID(7, 7).toString(), job.name(), "data", zone, 20, null, null);
    }

    @Test
    void instancesThatWereReadTogetherAreInspectedAndMarkedWithNoReadOfTheirOwn() {
        List<String> ids = Stream.generate(this::foreignInstance).limit(3).toList();
        List<Job> jobs = ids.stream().map(this::adopting).toList();
        List<Optional<Adoption.Found>> oneByOne =
                ids.stream().map(adoption()::inspect).toList();
        Adoption shared = adoption().afterReading(ids);

        Map<String, Long> calls = callsDuring(() -> {
            assertThat(ids.stream().map(shared::inspect)).containsExactlyElementsOf(oneByOne);
            jobs.forEach(shared::mark);
        });

        assertThat(calls.keySet()).allMatch(call -> call.contains("Tag"));
        assertThat(jobs).allMatch(job -> marksOf(job.instanceId()).contains(job.token()));
    }
}
