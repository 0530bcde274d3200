package io.muster.simulator.maas;

import java.util.List;

/** The VLANs and subnets, which never change. */
final class Fabrics {
    record Vlan(long id, int vid, int fabric) {}

    /** A /24 whose first three numbers are {@code prefix}. */
    record Subnet(long id, String name, String prefix, Vlan vlan) {
        static final int FIRST_HOST = 10;
        static final int DYNAMIC_START = 240;
        static final int DYNAMIC_END = 254;

        String cidr() {
            return prefix + ".0/24";
        }

        String address(int host) {
            return prefix + "." + host;
        }

        @Override
        public String toString() {
            return name + ":" + cidr() + "(vid=" + vlan.vid() + ")";
        }
    }

    static final Vlan UNTAGGED = new Vlan(5001, 0, 0);
    static final Vlan BACKUP = new Vlan(5004, 0, 1);
    private static final Vlan STORAGE = new Vlan(5002, 100, 0);
    static final List<Vlan> VLANS = List.of(UNTAGGED, STORAGE, new Vlan(5003, 200, 0), BACKUP);

    /** New nodes boot on this one, so that a ready check of their addresses stays on this host. */
    static final Subnet LOOPBACK = new Subnet(5, "loopback", "127.40.0", UNTAGGED);

    static final List<Subnet> SUBNETS = List.of(
            new Subnet(1, "pxe", "10.0.0", UNTAGGED),
            new Subnet(2, "apps", "10.0.1", UNTAGGED),
            new Subnet(3, "storage", "10.0.100", STORAGE),
            new Subnet(4, "backup", "192.168.10", BACKUP),
            LOOPBACK);

    private Fabrics() {}

    static Vlan vlan(long id) {
        return VLANS.stream().filter(vlan -> vlan.id() == id).findFirst().orElseThrow(() -> Form.noSuchChoice("vlan"));
    }

    static Subnet subnet(long id) {
        return SUBNETS.stream().filter(subnet -> subnet.id() == id).findFirst().orElseThrow();
    }
}
