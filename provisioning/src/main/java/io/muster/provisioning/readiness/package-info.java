/** Ready checks, which go to the instances themselves and not to their cloud. */
@NullMarked
package io.muster.provisioning.readiness;

import org.jspecify.annotations.NullMarked;
