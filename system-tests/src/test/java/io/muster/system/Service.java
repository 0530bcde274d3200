package io.muster.system;

import java.util.Locale;

/** The four services, in the order of their ports. */
public enum Service {
    REQUEST,
    STATUS,
    PROVISIONER,
    CLASSIFIER;

    private static final int SECOND_REPLICAS = 15;

    /** The name of its database, schema and role. */
    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** The name of its module, and of its first replica's process. */
    public String module() {
        return id() + "-service";
    }

    String url(Stack stack) {
        return "http://127.0.0.1:" + (stack.port + ordinal());
    }

    String secondUrl(Stack stack) {
        return "http://127.0.0.1:" + (stack.port + SECOND_REPLICAS + ordinal());
    }
}
