package io.muster.simulation.clouds;

import io.muster.core.diagnosis.Operation;

/** What a provisioner can ask of a project. */
public enum Call {
    RESOLVE(Operation.CREATE),
    CREATE(Operation.CREATE),
    LIST(Operation.OBSERVE),
    FIND(Operation.OBSERVE),
    FINISH(Operation.CONFIGURE),
    RELABEL(Operation.CONFIGURE),
    CHECK_REACQUIRE(Operation.CONFIGURE),
    LEFTOVERS(Operation.OBSERVE),
    REMOVE(Operation.DESTROY),
    DISCARD(Operation.DESTROY),
    HAS_IMAGE(Operation.OBSERVE),
    HEADROOM(Operation.OBSERVE),
    SIZES(Operation.CREATE),
    STOP(Operation.CONFIGURE),
    START(Operation.CREATE),
    REBOOT(Operation.CONFIGURE),
    ADJUST(Operation.CONFIGURE),
    INSPECT(Operation.OBSERVE),
    MARK(Operation.CONFIGURE),
    CREATE_VOLUME(Operation.CREATE),
    FIND_VOLUME(Operation.OBSERVE),
    CHANGE_VOLUME(Operation.CONFIGURE),
    DELETE_VOLUME(Operation.DESTROY);

    final Operation operation;

    Call(Operation operation) {
        this.operation = operation;
    }
}
