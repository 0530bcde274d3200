package io.muster.simulator.azure.arm;

import io.muster.simulator.cloud.Site;
import java.util.Locale;

/** The one subscription, group and location, and the form of resource ids. */
public final class Ids {
    public static final String SUBSCRIPTION = Site.fixedUuid("azure subscription");
    public static final String GROUP = "fleet";
    public static final String LOCATION = "westus2";
    public static final String SUBSCRIPTION_ID = "/subscriptions/" + SUBSCRIPTION;

    private Ids() {}

    /** Ids and names compare without regard to case. */
    public static String key(String id) {
        return id.toLowerCase(Locale.ROOT);
    }

    public static String name(String id) {
        return id.substring(id.lastIndexOf('/') + 1);
    }

    /** The resource that a child, such as a subnet, is part of. */
    public static String parent(String id) {
        return id.replaceFirst("/[^/]+/[^/]+$", "");
    }
}
