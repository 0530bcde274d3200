package io.muster.simulator.control;

import java.time.Instant;

/**
 * A call that a cloud received.
 *
 * @param status of its answer, or 0 if the cloud hung up or never finished one
 */
public record LoggedCall(Instant at, String operation, int status) {}
