package io.muster.stack;

import java.util.Locale;

/** Muster's four services. */
enum Service {
    REQUEST(0),
    STATUS(1),
    PROVISIONER(2),
    CLASSIFIER(3);

    final int portOffset;

    Service(int portOffset) {
        this.portOffset = portOffset;
    }

    /** The name of its database and of the role that owns it. */
    String database() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** The name of its module, its process and its log. */
    String module() {
        return database() + "-service";
    }
}
