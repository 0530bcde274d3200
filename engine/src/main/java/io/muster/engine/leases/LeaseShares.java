package io.muster.engine.leases;

import static java.util.Objects.requireNonNull;

import io.muster.engine.store.LeaseTable.Offer;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Which replica should have which account. Each works this out alike from the same tables, so none has to lead. An
 * account stays where it is unless moving it makes the shares more even.
 */
public final class LeaseShares {
    private final String self;
    private final List<Offer> offers;
    private final Map<String, String> holders;
    private final Map<String, String> planned = new HashMap<>();
    private final Map<String, Integer> loads = new HashMap<>();

    /** {@code holders} has the replica of each account whose lease runs. */
    LeaseShares(String self, List<Offer> offers, Map<String, String> holders) {
        this.self = self;
        this.offers = offers;
        this.holders = holders;
        List<String> accounts = offers.stream()
                .flatMap(offer -> offer.accounts().stream())
                .distinct()
                .sorted()
                .toList();
        for (String account : accounts) {
            able(account)
                    .filter(replica -> replica.equals(holders.get(account)))
                    .forEach(holder -> give(account, holder));
        }
        for (String account : accounts) {
            if (!planned.containsKey(account)) {
                give(account, leastLoaded(account));
            }
        }
        for (String account : accounts) {
            String other = leastLoaded(account);
            if (load(requireNonNull(planned.get(account))) > load(other) + 1) {
                give(account, other);
            }
        }
    }

    /** Whether this replica should have it. One that no replica lists is for whichever can stand in. */
    public boolean isOurs(String account) {
        return self.equals(planned.getOrDefault(account, self));
    }

    /** Whether the database has this replica's name on its lease, perhaps from before a restart. */
    public boolean isInOurName(String account) {
        return self.equals(holders.get(account));
    }

    private Stream<String> able(String account) {
        return offers.stream()
                .filter(offer -> offer.accounts().contains(account))
                .map(Offer::replica);
    }

    private String leastLoaded(String account) {
        return able(account)
                .min(Comparator.comparingInt(this::load).thenComparing(Comparator.naturalOrder()))
                .orElseThrow();
    }

    private int load(String replica) {
        return loads.getOrDefault(replica, 0);
    }

    private void give(String account, String replica) {
        String former = planned.put(account, replica);
        if (former != null) {
            loads.merge(former, -1, Integer::sum);
        }
        loads.merge(replica, 1, Integer::sum);
    }
}
