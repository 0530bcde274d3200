package io.muster.status.console;

import io.muster.core.api.AccountStatus;
import io.muster.core.api.MachineStatus;
import io.muster.core.lifecycle.Phase;
import io.muster.core.text.Named;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One page of the fleet.
 *
 * @param counts of the machines that match all but the phase
 * @param fleets the names to choose from
 */
public record FleetView(
        FleetQuery query, Map<Phase, Integer> counts, List<MachineStatus> machines, List<String> fleets) {
    static final int PAGE_SIZE = 50;

    private static final int BAR_WIDTH = 1000;
    private static final int LEAST_WIDTH = 5;
    private static final List<Phase> ORDER = List.of(
            Phase.PROVISIONED,
            Phase.STARTING,
            Phase.STOPPING,
            Phase.STOPPED,
            Phase.PROVISIONING,
            Phase.PENDING,
            Phase.RETRYING,
            Phase.SUSPENDED,
            Phase.FAILED,
            Phase.SKIPPED,
            Phase.DESTROYING,
            Phase.FORGETTING,
            Phase.DESTROYED,
            Phase.FORGOTTEN);

    /** Many fleets never have these, so they take room only while a machine is in them, or the page is narrowed to one. */
    private static final Set<Phase> OCCASIONAL =
            Set.of(Phase.STARTING, Phase.STOPPING, Phase.STOPPED, Phase.FORGETTING, Phase.FORGOTTEN);

    /** A phase, and its part of the bar. */
    public record Share(String phase, int count, int x, int width) {}

    /** One failed machine in ten thousand still gets a part that can be seen. */
    public List<Share> shares() {
        List<Share> shares = new ArrayList<>();
        int x = 0;
        for (Phase phase : ORDER) {
            int count = counts.getOrDefault(phase, 0);
            if (count == 0 && OCCASIONAL.contains(phase) && !phase.id().equals(query.phase())) {
                continue;
            }
            int width = count == 0 || phase.isOver()
                    ? 0
                    : Math.max(LEAST_WIDTH, (int) ((long) count * BAR_WIDTH / living()));
            shares.add(new Share(phase.id(), count, x, width));
            x += width;
        }
        return shares;
    }

    /** The names to choose from. A machine's account may since have left the accounts file. */
    public List<String> accounts(PageContext page) {
        return Stream.concat(page.request().accounts().stream().map(AccountStatus::name), Stream.of(query.account()))
                .filter(name -> !name.isEmpty())
                .distinct()
                .toList();
    }

    public int barWidth() {
        return Math.max(1, shares().stream().mapToInt(Share::width).sum());
    }

    public int living() {
        return counts.entrySet().stream()
                .filter(each -> !each.getKey().isOver())
                .mapToInt(Map.Entry::getValue)
                .sum();
    }

    public int matching() {
        return Named.parse(Phase.class, query.phase())
                .map(phase -> counts.getOrDefault(phase, 0))
                .orElseGet(this::living);
    }

    /** The last page stands in for one that has emptied since it was asked for. */
    public int page() {
        return Math.max(1, Math.min(query.page(), (matching() + PAGE_SIZE - 1) / PAGE_SIZE));
    }

    public int first() {
        return (page() - 1) * PAGE_SIZE + 1;
    }

    public int last() {
        return first() + machines.size() - 1;
    }

    public @Nullable String previous() {
        return page() > 1 ? query.toPage(page() - 1) : null;
    }

    public @Nullable String next() {
        return last() < matching() ? query.toPage(page() + 1) : null;
    }
}
