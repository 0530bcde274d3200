package io.muster.core.spec;

import io.muster.core.json.Added;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The sizes and places that a machine may have, each in order of preference.
 *
 * @param firstPlace how many places to skip at first; this is what {@code spread} comes to
 * @param hardware given in place of sizes, which a provisioner then chooses
 */
public record Choices(
        List<String> sizes,
        List<String> zones,
        List<String> networks,
        int firstPlace,
        @Added("a `size` by cores and memory") @Nullable Hardware hardware) {

    public Choices withSizes(List<String> chosen) {
        return new Choices(chosen, zones, networks, firstPlace, hardware);
    }

    /** Null leaves the zone to the cloud. */
    public Choices onlyIn(@Nullable String zone) {
        return new Choices(sizes, Stream.ofNullable(zone).toList(), networks, firstPlace, hardware);
    }

    /** In the order of trying: every place before the next size, and every zone before the next network. */
    public List<Placement> placements() {
        List<Placement> all = new ArrayList<>();
        for (String size : orAny(sizes)) {
            List<Placement> places = new ArrayList<>();
            for (String network : orAny(networks)) {
                orAny(zones).forEach(zone -> places.add(new Placement(size, zone, network)));
            }
            Collections.rotate(places, -firstPlace);
            all.addAll(places);
        }
        return all;
    }

    /** Those that none of the patterns includes. */
    public List<Placement> placementsExcept(List<Placement> patterns) {
        return placements().stream()
                .filter(placement -> patterns.stream().noneMatch(pattern -> pattern.includes(placement)))
                .toList();
    }

    public Placement firstPlacement() {
        return placements().get(0);
    }

    /** The fleet keys that do not allow the placement. */
    public List<String> keysExcluding(Placement placement) {
        List<String> keys = new ArrayList<>();
        if (!allows(sizes, placement.size())) {
            keys.add("size");
        }
        if (!allows(zones, placement.zone())) {
            keys.add("zone");
        }
        if (!allows(networks, placement.network())) {
            keys.add("network");
        }
        return keys;
    }

    Choices startingAt(int place) {
        return new Choices(
                sizes,
                zones,
                networks,
                place % (orAny(zones).size() * orAny(networks).size()),
                hardware);
    }

    private static boolean allows(List<String> listed, @Nullable String value) {
        return listed.isEmpty() || (value != null && listed.contains(value));
    }

    private static List<@Nullable String> orAny(List<String> listed) {
        return listed.isEmpty() ? Collections.singletonList(null) : listed;
    }
}
