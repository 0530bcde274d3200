package io.muster.simulator.openstack.common;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;

/** The three ways in which OpenStack writes a time. */
public final class Times {
    private static final DateTimeFormatter SECONDS =
            DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss'Z'").withZone(ZoneOffset.UTC);
    private static final DateTimeFormatter MICROS =
            DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSSSS").withZone(ZoneOffset.UTC);

    private Times() {}

    public static String seconds(Instant time) {
        return SECONDS.format(time);
    }

    public static String micros(Instant time) {
        return microsWithoutZone(time) + "Z";
    }

    public static String microsWithoutZone(Instant time) {
        return MICROS.format(time);
    }
}
