package io.muster.simulator.maas.control;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.List;
import java.util.Map;

/** What an operator, or another user, does behind a client's back. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "type")
public sealed interface MaasAct {
    /** Adds a Ready node with the usual disks and interfaces. */
    record AddNode(String hostname, String zone, String pool, List<String> tags, int cores, int memoryMib)
            implements MaasAct {}

    record DeleteNode(String hostname) implements MaasAct {}

    /** Allocates a Ready node to a user, with no agent name. */
    record TakeNode(String hostname, String user) implements MaasAct {}

    /** Makes a Ready node Deployed at once, as another tool would have: with the default image, and no agent name. */
    record DeployNode(String hostname, String user, Map<String, String> annotations, String userData)
            implements MaasAct {}

    /** Presses a deployed node's power button. */
    record SetPower(String hostname, boolean on) implements MaasAct {}

    /** The node's next {@code power_on} is accepted, and then fails with this reason. */
    record FailNextStart(String hostname, String message) implements MaasAct {}

    /**
     * Holds a node in a state, named as in {@code status_name}. Ready ends any allocation at once. A state that needs an
     * owner gives a free node to user {@code operator}.
     */
    record SetStatus(String hostname, String status) implements MaasAct {}

    record SetLocked(String hostname, boolean locked) implements MaasAct {}

    /** Replaces a node's storage by a layout, whatever its state. */
    record SetLayout(String hostname, String layout) implements MaasAct {}

    /** The node's next release ends in Releasing failed, with this reason. */
    record FailNextRelease(String hostname, String message) implements MaasAct {}

    record DeleteImage(String name) implements MaasAct {}

    /** "Mark broken", which begins a release that it never ends. */
    record MarkBroken(String hostname, String comment) implements MaasAct {}

    /** "Mark fixed", after which a node that was Deployed is so again. */
    record MarkFixed(String hostname) implements MaasAct {}

    record SetDefect(String hostname, Defect defect) implements MaasAct {}

    /** What can be odd about a node that looks Ready. */
    enum Defect {
        NONE,
        NO_POWER_TYPE,
        /** No image that MAAS has can boot it. */
        OTHER_ARCHITECTURE,
        NO_LINK,
        /** Its release ends in New. */
        NOT_COMMISSIONED,
        /** Its release deletes it. */
        DYNAMIC,
        /** MAAS can neither switch it nor tell whether it is on. */
        MANUAL_POWER,
        /** It runs from memory, so each start deploys it again. */
        IN_MEMORY
    }
}
