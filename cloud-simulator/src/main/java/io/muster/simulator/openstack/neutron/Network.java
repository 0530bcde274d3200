package io.muster.simulator.openstack.neutron;

import com.google.re2j.Pattern;
import java.util.stream.Stream;

/** A network and its one IPv4 subnet. */
public record Network(String id, String name, String subnetId, String cidr, boolean external) {
    private static final String OCTET = "(25[0-5]|2[0-4]\\d|1?\\d?\\d)";
    private static final Pattern CIDR = Pattern.compile(OCTET + "(\\." + OCTET + "){3}/([89]|[12]\\d|30)");

    /** The subnet's own address, its gateway and its broadcast address. */
    private static final int RESERVED = 3;

    public Network {
        if (!CIDR.matches(cidr)) {
            throw new IllegalArgumentException(
                    "cidr must be an IPv4 range from /8 to /30, such as 10.9.0.0/24, not " + cidr);
        }
    }

    int capacity() {
        return size() - RESERVED;
    }

    String gateway() {
        return at(1);
    }

    /** The usable addresses in turn, starting again after the last. */
    String address(long number) {
        return at(2 + (int) (number % capacity()));
    }

    private int size() {
        return 1 << (32 - Integer.parseInt(cidr.substring(cidr.indexOf('/') + 1)));
    }

    private String at(int offset) {
        int base = Stream.of(cidr.split("[./]", -1))
                .limit(4)
                .mapToInt(Integer::parseInt)
                .reduce(0, (high, low) -> (high << 8) | low);
        int address = (base & -size()) + offset;
        return (address >>> 24) + "." + ((address >> 16) & 255) + "." + ((address >> 8) & 255) + "." + (address & 255);
    }
}
