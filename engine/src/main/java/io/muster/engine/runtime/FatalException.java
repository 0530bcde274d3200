package io.muster.engine.runtime;

/** No repeat can help. The process exits, for its supervisor to start again. */
public final class FatalException extends RuntimeException {
    private FatalException(String message) {
        super(message);
    }

    /** Such a database belongs to another log, and would skip this one's records as already seen. */
    public static FatalException aheadOf(String topic) {
        return new FatalException(
                "The database has read further than " + topic
                        + " reaches. Point the service at the Kafka that it belongs to; or, if that was restored, rebuild the database");
    }

    public static FatalException lostBeginning(String topic, long records) {
        return new FatalException(topic + " has lost its first " + records
                + " records. Do not rebuild a database, which may be their only trace."
                + " Restore the log from a backup, or set MUSTER_ACCEPT_LOST_EVENTS=true to go on without them");
    }

    public static FatalException unfinishedRestore() {
        return new FatalException(
                "A restore has not ended, so the log has only a part of its backup. If it was interrupted, run it again");
    }

    public static FatalException wentBack() {
        return new FatalException(
                "The database was dropped or put back while this service ran; it must start again to catch up");
    }
}
