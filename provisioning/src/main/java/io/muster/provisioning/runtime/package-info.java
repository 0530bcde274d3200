/** Shares the accounts among the replicas, and runs a worker for each. */
@NullMarked
package io.muster.provisioning.runtime;

import org.jspecify.annotations.NullMarked;
