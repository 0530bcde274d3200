package io.muster.simulator.maas;

import io.muster.simulator.http.Refusal;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** A node's states, in the order of MAAS's numbers for them. */
enum Status {
    NEW("New"),
    COMMISSIONING("Commissioning"),
    FAILED_COMMISSIONING("Failed commissioning"),
    MISSING("Missing"),
    READY("Ready"),
    RESERVED("Reserved"),
    DEPLOYED("Deployed"),
    RETIRED("Retired"),
    BROKEN("Broken"),
    DEPLOYING("Deploying"),
    ALLOCATED("Allocated"),
    FAILED_DEPLOYMENT("Failed deployment"),
    RELEASING("Releasing"),
    FAILED_RELEASING("Releasing failed"),
    DISK_ERASING("Disk erasing"),
    FAILED_DISK_ERASING("Failed disk erasing"),
    RESCUE_MODE("Rescue mode"),
    ENTERING_RESCUE_MODE("Entering rescue mode"),
    FAILED_ENTERING_RESCUE_MODE("Failed to enter rescue mode"),
    EXITING_RESCUE_MODE("Exiting rescue mode"),
    FAILED_EXITING_RESCUE_MODE("Failed to exit rescue mode"),
    TESTING("Testing"),
    FAILED_TESTING("Failed testing");

    final String label;

    Status(String label) {
        this.label = label;
    }

    static Status labelled(String label) {
        return Stream.of(values())
                .filter(status -> status.label.equals(label))
                .findFirst()
                .orElseThrow(() -> new Refusal(400, "MAAS has no state named " + label));
    }

    int number() {
        return List.of(values()).indexOf(this);
    }

    /** As the {@code status} filter spells it. */
    String shortLabel() {
        return name().toLowerCase(Locale.ROOT);
    }

    boolean isReleasable() {
        return switch (this) {
            case ALLOCATED, RESERVED, BROKEN, DEPLOYING, DEPLOYED -> true;
            case FAILED_DEPLOYMENT, FAILED_DISK_ERASING, FAILED_RELEASING -> true;
            default -> false;
        };
    }

    boolean needsOwner() {
        return this == RELEASING || this == DISK_ERASING || (isReleasable() && this != BROKEN);
    }
}
