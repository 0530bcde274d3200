package io.muster.simulator.azure.arm;

import io.muster.simulator.cloud.Site;
import java.util.Locale;

/** The one subscription and location, its groups, and the form of resource ids. */
public final class Ids {
    public static final String SUBSCRIPTION = Site.fixedUuid("azure subscription");
    public static final String GROUP = "fleet";

    /** Not the account's group. Other tools keep NICs and disks there. */
    public static final String OTHER_GROUP = "shared";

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

    public static String withGroupInCapitals(String id) {
        String[] segments = id.split("/", -1);
        segments[4] = segments[4].toUpperCase(Locale.ROOT);
        return String.join("/", segments);
    }
}
