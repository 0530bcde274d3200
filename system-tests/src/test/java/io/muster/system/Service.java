package io.muster.system;

import java.util.Locale;

/** The four services. */
public enum Service {
    REQUEST(0),
    STATUS(1),
    PROVISIONER(2),
    CLASSIFIER(3);

    private static final int SECOND_REPLICAS = 15;

    final int portOffset;

    Service(int portOffset) {
        this.portOffset = portOffset;
    }

    /** The name of its database, schema and role. */
    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** The name of its module, and of its first replica's process. */
    public String module() {
        return id() + "-service";
    }

    String url(Stack stack) {
        return "http://127.0.0.1:" + (stack.port + portOffset);
    }

    String secondUrl(Stack stack) {
        return "http://127.0.0.1:" + (stack.port + SECOND_REPLICAS + portOffset);
    }
}
