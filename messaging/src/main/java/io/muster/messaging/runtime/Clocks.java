package io.muster.messaging.runtime;

import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.InstantSource;
import java.time.ZoneOffset;

final class Clocks {
    private Clocks() {}

    @Produces
    @Singleton
    static InstantSource clock() {
        return Clock.tickMillis(ZoneOffset.UTC);
    }
}
