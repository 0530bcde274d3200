/** A pool's state, and the fold of its events. */
@NullMarked
package io.muster.core.pool;

import org.jspecify.annotations.NullMarked;
