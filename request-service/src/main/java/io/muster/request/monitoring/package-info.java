/** The fleet's metrics and traces. All of it is worked out from the log here, so no other code knows of either. */
@NullMarked
package io.muster.request.monitoring;

import org.jspecify.annotations.NullMarked;
