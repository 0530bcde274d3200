package io.muster.simulator.openstack.neutron;

import io.muster.simulator.cloud.Site;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The project's security groups. */
public enum SecurityGroup {
    DEFAULT,
    WEB;

    public static Optional<SecurityGroup> find(String nameOrId) {
        return Stream.of(values())
                .filter(group -> group.label().equals(nameOrId) || group.id().equals(nameOrId))
                .findFirst();
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    String id() {
        return Site.fixedUuid("security group " + label());
    }
}
