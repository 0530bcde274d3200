package io.muster.clouds.maas;

/** The states of a node that the adapter tells apart. */
enum State {
    READY,
    ALLOCATED,
    DEPLOYING,
    DEPLOYED,
    /** Failed deployment, or Broken. */
    FAILED,
    /** Releasing, or Disk erasing. */
    RELEASING,
    RELEASE_FAILED,
    /** New, being commissioned, tested or rescued, or out of service. */
    WITH_OPERATOR,
    UNKNOWN;

    boolean isBeingReleased() {
        return this == RELEASING || this == RELEASE_FAILED;
    }

    static State of(int status) {
        return switch (status) {
            case 4 -> READY;
            case 10 -> ALLOCATED;
            case 9 -> DEPLOYING;
            case 6 -> DEPLOYED;
            case 8, 11 -> FAILED;
            case 12, 14 -> RELEASING;
            case 13, 15 -> RELEASE_FAILED;
            case 0, 1, 2, 3, 5, 7, 16, 17, 18, 19, 20, 21, 22 -> WITH_OPERATOR;
            default -> UNKNOWN;
        };
    }
}
