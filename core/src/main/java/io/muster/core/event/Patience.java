package io.muster.core.event;

import io.muster.core.json.Shared;
import java.time.Duration;

/**
 * How long an attempt waits.
 *
 * @param settleTime for a create whose reply was lost to show, and for a new instance to be listed
 */
public record Patience(Duration settleTime, Duration buildTimeout, Duration deleteTimeout) implements Shared {}
