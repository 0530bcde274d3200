/** Kept volumes, which outlive instances. */
@NullMarked
package io.muster.provisioning.volumes;

import org.jspecify.annotations.NullMarked;
