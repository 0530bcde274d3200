/** The machines that wait for a quota, capacity, a login or a resume, and the probes that let them go. */
@NullMarked
package io.muster.provisioning.holds;

import org.jspecify.annotations.NullMarked;
