package io.muster.simulator.openstack.nova;

import io.muster.simulator.http.Refusal;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** The flavors. One has an id that is not its name, as most flavors do in real clouds. */
public enum Flavor {
    SMALL("small", 1, 512, 1),
    MEDIUM("medium", 2, 4096, 1),
    LARGE("4", 4, 8192, 80),
    /** Asks for a GPU, which no host has. */
    UNPLACEABLE("unplaceable", 1, 512, 1);

    final String id;
    final int cores;
    final int ramMb;
    final int diskGb;

    Flavor(String id, int cores, int ramMb, int diskGb) {
        this.id = id;
        this.cores = cores;
        this.ramMb = ramMb;
        this.diskGb = diskGb;
    }

    static Flavor withId(String id, int statusIfUnknown) {
        return Stream.of(values())
                .filter(flavor -> flavor.id.equals(id))
                .findFirst()
                .orElseThrow(() -> new Refusal(statusIfUnknown, "Flavor " + id + " could not be found."));
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    Map<String, String> extraSpecs() {
        return this == UNPLACEABLE ? Map.of("resources:VGPU", "1") : Map.of();
    }
}
