package io.muster.simulator.openstack.nova;

/** The microversions, 2.N, at which Nova's API changed in ways that the simulator follows. */
final class Since {
    static final int DELETE_ON_TERMINATION_SHOWN = 3;
    static final int LOCK_SHOWN = 9;
    static final int DESCRIPTION = 19;
    static final int TAGS = 26;
    static final int NETWORKS_REQUIRED = 37;
    static final int FLAVOR_EMBEDDED = 47;
    static final int TAGS_ON_CREATE = 52;
    static final int FLAVOR_EXTRA_SPECS = 61;
    static final int TRUSTED_CERTIFICATES = 63;
    static final int CHANGES_BEFORE = 66;
    static final int VOLUME_TYPE = 67;
    static final int SERVER_GROUPS_SHOWN = 71;
    static final int LOCK_REASON = 73;
    static final int STRICT_QUERIES = 75;
    static final int MORE_FILTERS = 83;
    static final int HOSTNAME = 90;

    private Since() {}
}
