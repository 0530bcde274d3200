/** Runs the steps in the service: leases, threads and the database. */
@NullMarked
package io.muster.provisioner.runtime;

import org.jspecify.annotations.NullMarked;
