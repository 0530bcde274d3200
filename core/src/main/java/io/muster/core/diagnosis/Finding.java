package io.muster.core.diagnosis;

/** Errors that Muster itself finds, where the cloud gave none. Each has a rule in {@code muster.yaml}. */
public enum Finding {
    TIMEOUT("Timeout"),
    CONNECTION_FAILED("ConnectionFailed"),
    TLS_FAILED("TlsFailed"),
    MALFORMED_REPLY("MalformedReply"),
    /** The provisioner stopped, or lost its lease, around a call. */
    INTERRUPTED("Interrupted"),
    /** A lookup found no image, size, network or the like of the given name. */
    NOT_FOUND("NotFound"),
    AMBIGUOUS_NAME("AmbiguousName"),
    /** The zone and the network both exist, and do not go together. */
    NO_SUCH_PLACE("NoSuchPlace"),
    /** A look before the write showed that nothing which fits the spec is free. */
    NONE_FREE("NoneFree"),
    /** A look before the write showed that the one node which the spec names is in use or out of service. */
    BUSY("Busy"),
    /** This particular cloud lacks a service or version that the spec needs. */
    UNSUPPORTED("Unsupported"),
    /** The cloud's catalogue has the size, but not for this account in this place. */
    NOT_OFFERED("NotOffered"),
    /** Something has the name that an attempt would use, and lacks the attempt's marks. */
    NOT_OURS("NotOurs"),
    /** A look before the write showed that the account's user lacks the right to make it. */
    FORBIDDEN("Forbidden"),
    /** Something that is not Muster's to delete stands in the way of a delete. */
    IN_THE_WAY("InTheWay"),
    /** What the spec names exists, and is still being made. */
    NOT_READY("NotReady"),
    /** Only a plan finds this, from the cloud's usage figures. */
    NO_ROOM("NoRoom"),
    /** The instance to adopt is another machine's, another installation's, or of a kind that Muster cannot look after. */
    NOT_ADOPTABLE("NotAdoptable"),
    /** A restored installation has an instance under the machine's name that its log does not know. */
    STRAY("Stray"),
    /** A kept volume no longer exists, or is broken. */
    VOLUME_GONE("VolumeGone"),
    /** A kept volume was added to a spec whose instance is in another zone. */
    VOLUME_ELSEWHERE("VolumeElsewhere"),
    /** A reboot found the instance stopped or paused, and not by Muster. */
    NOT_RUNNING("NotRunning"),
    /** The cloud accepted a change to an instance or a volume, and has not made it. */
    CHANGE_TIMED_OUT("ChangeTimedOut"),
    NO_PUBLIC_URL("NoPublicUrl"),
    ACCOUNT_UNUSABLE("AccountUnusable"),
    IDENTITY_CHANGED("IdentityChanged"),
    WRONG_KEY("WrongKey"),
    INSTANCE_VANISHED("InstanceVanished"),
    UNEXPECTED_STATE("UnexpectedState"),
    BUILD_TIMED_OUT("BuildTimedOut"),
    DELETE_TIMED_OUT("DeleteTimedOut"),
    GAVE_UP("GaveUp"),
    PAUSED("Paused"),
    BUG("Bug");

    private final String code;

    Finding(String name) {
        code = "Muster." + name;
    }

    public String code() {
        return code;
    }

    public CloudError error(Operation operation, String message) {
        return CloudError.of(operation, null, code, message);
    }
}
