package io.muster.clouds.aws;

import static java.util.stream.Collectors.toSet;

import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The device names of volumes. To EC2, sdf and xvdf are one device. */
final class Devices {
    private Devices() {}

    /** The names that AWS recommends for data volumes, less those that are taken. */
    static Stream<String> free(Stream<String> taken) {
        Set<String> slots = taken.map(Devices::slot).collect(toSet());
        return Stream.concat(
                        letters('f').map(letter -> "/dev/sd" + letter),
                        letters('a').map(letter -> "/dev/xvdb" + letter))
                .filter(device -> !slots.contains(slot(device)));
    }

    static boolean same(String one, @Nullable String other) {
        return other != null && slot(one).equals(slot(other));
    }

    private static Stream<String> letters(char first) {
        return IntStream.rangeClosed(first, 'z').mapToObj(Character::toString);
    }

    private static String slot(String device) {
        return device.replaceAll("^(/dev/)?(sd|xvd)|[0-9]+$", "");
    }
}
