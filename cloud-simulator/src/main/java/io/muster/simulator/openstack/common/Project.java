package io.muster.simulator.openstack.common;

import io.muster.simulator.cloud.Site;

/** The one project that the simulated OpenStack has. */
public final class Project {
    public static final String NAME = "demo";
    public static final String ID = hexId("project demo");
    public static final String REGION = "RegionOne";

    private Project() {}

    /** A fixed id in Keystone's form, which has no dashes. */
    public static String hexId(String name) {
        return Site.fixedUuid(name).replace("-", "");
    }
}
