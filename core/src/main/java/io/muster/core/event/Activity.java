package io.muster.core.event;

import io.muster.core.spec.PowerAction;
import io.muster.core.text.Named;
import java.util.Optional;
import java.util.stream.Stream;

/** What a provisioner was doing when it failed. */
public enum Activity implements Named {
    /** Logging in and resolving names, before any attempt. */
    PREPARE,
    CREATE,
    /** The cloud accepted the create, and the instance then failed. */
    BUILD,
    /** The instance is partly made, or failed in a way that the cloud can repair, so a retry goes on with it. */
    ASSEMBLE,
    /** Giving a healthy instance the rest of what was asked for, such as a public address. */
    FINISH,
    /** The instance of a provisioned machine is gone. */
    RUN,
    /** The spec's {@code giveUpAfter} has passed. */
    WAIT,
    STOP,
    START,
    REBOOT,
    OBSERVE,
    DELETE,
    /** Taking Muster's marks off an instance that it hands back. */
    RELEASE;

    public static Activity of(PowerAction action) {
        return switch (action) {
            case STOP -> STOP;
            case START -> START;
            case REBOOT -> REBOOT;
        };
    }

    /** The reverse of {@link #of}. */
    public Optional<PowerAction> powerAction() {
        return Stream.of(PowerAction.values())
                .filter(action -> of(action) == this)
                .findFirst();
    }

    /** Whether it looks after an attempt, rather than makes the machine. Such work is never given up. */
    public boolean isUpkeep() {
        return this == OBSERVE || this == DELETE || this == RELEASE;
    }
}
