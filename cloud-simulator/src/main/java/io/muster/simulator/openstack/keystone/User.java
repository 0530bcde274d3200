package io.muster.simulator.openstack.keystone;

import io.muster.simulator.http.Refusal;
import io.muster.simulator.openstack.common.Project;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;

/** The project's users. They share a password. */
public enum User {
    DEMO,
    READER;

    public String login() {
        return name().toLowerCase(Locale.ROOT);
    }

    public String id() {
        return Project.hexId("user " + login());
    }

    List<String> roles() {
        return this == DEMO ? List.of("member", "reader") : List.of("reader");
    }

    /** Refuses a write by the reader, in the words of the service's policy. */
    public void checkMayWrite(Supplier<Refusal> denial) {
        if (this == READER) {
            throw denial.get();
        }
    }
}
