package io.muster.simulation.invariants;

import io.muster.core.event.Report;
import io.muster.core.event.Wish;
import io.muster.simulation.Installation;
import io.muster.simulation.clouds.Tenancy;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Only an instance that is nobody's is adopted. It is Muster's once that has succeeded, and until a later wish nothing of it changes but its tags. */
public final class AdoptsOnlyByTags extends Invariant {

    /** By the token of each adoption, the uid that it is for. */
    private final Map<String, String> uids = new HashMap<>();

    private final Set<String> wishedOfSince = new HashSet<>();

    public AdoptsOnlyByTags(Installation muster) {
        super(muster);
        muster.log.onEvent((event, after) -> {
            if (event.fact() instanceof Report.AdoptionStarted started) {
                uids.put(started.token(), event.uid());
                wishedOfSince.remove(event.uid());
            } else if (event.fact() instanceof Wish) {
                wishedOfSince.add(event.uid());
            } else if (event.fact() instanceof Report.ProvisionSucceeded succeeded
                    && uids.containsKey(succeeded.token())) {
                muster.accounts.stream()
                        .flatMap(account -> account.project.of(succeeded.token()))
                        .forEach(instance -> {
                            instance.foreign = false;
                            instance.released = false;
                        });
            }
        });
        for (Tenancy account : muster.accounts) {
            account.project.running.onMark = instance -> require(
                    !instance.installation.equals("theirs")
                            && (instance.foreign || instance.released || muster.isExcused(instance)),
                    () -> "Muster marks " + instance + ", which is another's");
            account.project.running.onChange = account.project.running.onChange.andThen((instance, call) -> require(
                    !uids.containsKey(instance.token) || wishedOfSince.contains(uids.get(instance.token)),
                    () -> "adopting " + instance + " came with a " + call));
        }
    }
}
