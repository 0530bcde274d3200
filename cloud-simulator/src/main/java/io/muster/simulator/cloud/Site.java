package io.muster.simulator.cloud;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.muster.simulator.control.Setting;
import io.muster.simulator.store.Counters;
import io.muster.simulator.store.Store;
import java.net.URI;
import java.util.List;
import java.util.UUID;
import java.util.random.RandomGenerator;

/** What a cloud is built on: its address as clients see it, its records, its settings and its source of ids. */
public record Site(URI url, Store store, Settings settings, Counters counters, RandomGenerator random) {
    public static Site create(URI url, List<Setting<?>> settings, RandomGenerator random) {
        Store store = new Store();
        return new Site(url, store, new Settings(store, settings), new Counters(store), random);
    }

    public String newUuid() {
        long version4 = (random.nextLong() & ~0xf000L) | 0x4000L;
        long variant2 = (random.nextLong() >>> 2) | Long.MIN_VALUE;
        return new UUID(version4, variant2).toString();
    }

    /** The same UUID in every installation, for what is seeded. */
    public static String fixedUuid(String name) {
        return UUID.nameUUIDFromBytes(name.getBytes(UTF_8)).toString();
    }
}
