/** How the log is trimmed, and read once it has been. */
@NullMarked
package io.muster.engine.retention;

import org.jspecify.annotations.NullMarked;
