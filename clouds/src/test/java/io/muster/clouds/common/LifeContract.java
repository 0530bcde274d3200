package io.muster.clouds.common;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.muster.core.spec.Hardware;
import io.muster.core.spec.PowerAction;
import io.muster.core.spec.Secret;
import io.muster.provisioning.cloud.Adoption;
import io.muster.provisioning.cloud.Job;
import io.muster.provisioning.cloud.PowerControl;
import io.muster.provisioning.cloud.Sighting;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.Test;

/** How every adapter stops, starts, adopts and hands back an instance. Each is judged by the simulator's own records. */
public abstract class LifeContract extends SimulatedAccount {

    /** The ids of the instances that exist, by the ledger. */
    protected abstract List<String> instanceIds();

    /** Whether the ledger has the instance as running. */
    protected abstract boolean runs(String instanceId);

    /** Makes a running instance as another tool would, with a tag {@code owner=finance}, and gives its id. */
    protected abstract String foreignInstance();

    /** Every tag and mark of the instance and of its parts, as the ledger has them. */
    protected abstract String marksOf(String instanceId);

    @Test
    void aStoppedInstanceIsListedAsThatAndStartsAgainWithItsId() {
        Job job = provisioned(job());

        send(job, PowerAction.STOP);

        assertThat(runs(job.instanceId())).isFalse();
        assertThat(listed(job).condition()).isEqualTo(Sighting.Condition.STOPPED);
        assertThat(power().read(job).orElseThrow().condition()).isEqualTo(Sighting.Condition.STOPPED);

        send(job, PowerAction.START);

        assertThat(runs(job.instanceId())).isTrue();
        assertThat(listed(job).condition()).isEqualTo(Sighting.Condition.RUNNING);
        assertThat(instanceIds()).containsExactly(job.instanceId());
    }

    @Test
    protected void aRebootEndsRunningAndAStoppedInstanceCanBeDestroyed() {
        Job job = provisioned(job());

        send(job, PowerAction.REBOOT);
        assertThat(power().read(job).orElseThrow().condition()).isEqualTo(Sighting.Condition.RUNNING);
        send(job, PowerAction.STOP);
        removeFully(job);

        assertThat(instanceIds()).isEmpty();
    }

    @Test
    void coresAndMemoryStandInForASize() {
        Job job = provisioned(job(plainMachine()
                .replaceFirst("size: [^,]+(, )?", "")
                .replaceFirst("(, )?$", ", size: {cores: 2, memoryGb: 4}")));

        Hardware got =
                adoption().inspect(job.instanceId()).orElseThrow().traits().hardware();

        assertThat(got.cores()).isGreaterThanOrEqualTo(2);
        assertThat(got.memoryMib()).isGreaterThanOrEqualTo(4096);
    }

    @Test
    void anAdoptedInstanceIsListedStoppedAndDestroyedLikeAnyOther() {
        String id = foreignInstance();
        Object before = control().ledger();

        assertThat(adoption().all()).singleElement().satisfies(candidate -> {
            assertThat(candidate.id()).isEqualTo(id);
            assertThat(candidate.installation()).isNull();
        });
        Job job = adopting(id);
        assertThat(control().ledger()).as("after reads alone").isEqualTo(before);
        adoption().mark(job);
        adoption().mark(job);
        letTimePass();

        assertThat(runs(id)).isTrue();
        assertThat(marksOf(id)).contains("finance", INSTALLATION, job.token());
        assertThat(listed(job).condition()).isEqualTo(Sighting.Condition.RUNNING);
        assertThat(cloud.find(job).orElseThrow().instance().privateAddress()).isNotBlank();
        cloud.relabel(job, Map.of(), Map.of("tier", "web"));
        send(job, PowerAction.STOP);
        assertThat(runs(id)).isFalse();
        removeFully(job);
        assertThat(instanceIds()).isEmpty();
    }

    @Test
    void anInstanceThatIsHandedBackRunsOnWithNoMarkOfOurs() {
        Job made = provisioned(job());
        Job adopted = adopting(foreignInstance());
        adoption().mark(adopted);

        for (Job job : List.of(made, adopted)) {
            assertThat(adoption().unmark(job)).isTrue();
            assertThat(adoption().unmark(job)).isTrue();
            letTimePass();

            assertThat(runs(job.instanceId())).isTrue();
            assertThat(marksOf(job.instanceId())).doesNotContain(INSTALLATION);
            assertThat(adoption()
                            .inspect(job.instanceId())
                            .orElseThrow()
                            .candidate()
                            .installation())
                    .isNull();
        }
        assertThat(marksOf(adopted.instanceId())).contains("finance");
        assertThat(cloud.list(INSTALLATION, Set.of())).isEmpty();
    }

    @Test
    void aStrayShowsWhoseItIsAndIsListedOnlyUnderItsNewTokenOnceAdopted() {
        Job former = provisioned(job());

        Adoption.Candidate stray =
                adoption().inspect(former.instanceId()).orElseThrow().candidate();
        assertThat(stray.installation()).isEqualTo(INSTALLATION);
        assertThat(stray.token()).isEqualTo(former.token());
        assertThat(adoption().all()).extracting(Adoption.Candidate::token).containsExactly(former.token());
        assertThat(adoption().all())
                .extracting(Adoption.Candidate::madeFor)
                .containsExactly(former.spec()
                        .cloud()
                        .dialect()
                        .nameInCloud(former.name(), former.spec().labels()));
        Job job = adopting(former.instanceId());
        adoption().mark(job);
        letTimePass();

        assertThat(cloud.list(INSTALLATION, Set.of()))
                .extracting(Sighting::token)
                .containsExactly(job.token());
        adoption().unmark(former);
        assertThat(listed(job).condition()).as("after the former owner lets go").isEqualTo(Sighting.Condition.RUNNING);
    }

    @Test
    void anInstanceSatisfiesTheSpecThatMadeItAndOneThatIsGoneCannotBeAdopted() {
        Job job = provisioned(job());

        Adoption.Found found = adoption().inspect(job.instanceId()).orElseThrow();
        assertThat(found.traits().keysUnmetBy(job.spec(), found.instance().zone()))
                .isEmpty();
        assertThat(found.launch().adopted()).isTrue();
        assertThat(adoption().inspect("no such id/../x")).isEmpty();
        removeFully(job);

        assertThat(adoption().all()).isEmpty();
    }

    /** Takes the job through its build, as the steps would. */
    protected final Job provisioned(Job fresh) {
        Job job = running(fresh);
        for (int round = 0; cloud.finish(job, cloud.find(job).orElseThrow()).isEmpty(); round++) {
            assertThat(round).as("rounds of finishing").isLessThan(10);
            letTimePass();
        }
        return job;
    }

    protected final Job adopting(String id) {
        Adoption.Found found = adoption().inspect(id).orElseThrow();
        String token = UUID.nameUUIDFromBytes(id.getBytes(UTF_8)).toString();
        return new Job(
                INSTALLATION,
                token,
                "legacy",
                spec("adopt: '" + id + "'"),
                found.launch(),
                found.instance().id(),
                Secret::sealed);
    }

    protected final void send(Job job, PowerAction action) {
        power().send(job, action, power().read(job).orElseThrow());
        letTimePass();
    }

    protected final Sighting listed(Job job) {
        return cloud.list(INSTALLATION, Set.of(job.token())).stream()
                .filter(each ->
                        each.token().equals(job.token()) && each.instance().id().equals(job.instanceId()))
                .findFirst()
                .orElseThrow();
    }

    protected final PowerControl power() {
        return cloud.power().orElseThrow();
    }

    protected final Adoption adoption() {
        return cloud.adoption().orElseThrow();
    }
}
