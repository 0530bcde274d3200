package io.muster.core.event;

/** Something to know that stops nothing. */
public record Warning(String kind, String message) {
    public static final String IMAGE_GONE = "image-gone";
    public static final String NOT_RUNNING = "not-running";
    public static final String NOT_STOPPED = "not-stopped";
    public static final String NOT_READY = "not-ready";
    public static final String UNOBSERVED = "unobserved";
    public static final String NOT_UPDATED = "not-updated";
    public static final String LEFTOVERS = "leftovers";
    public static final String OUTDATED = "outdated";
    public static final String SKIPPED = "skipped";
    public static final String PASSED_OVER = "passed-over";
    public static final String OVERDUE = "overdue";
    public static final String FROZEN = "frozen";

    /** The one {@code not-updated} warning that tells of no failure. */
    public static final Warning LABELS_BEING_SET = new Warning(NOT_UPDATED, "The labels are being set.");
}
