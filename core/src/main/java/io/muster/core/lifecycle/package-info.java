/** A machine's state, the fold that makes it from events, and the step that it calls for. */
@NullMarked
package io.muster.core.lifecycle;

import org.jspecify.annotations.NullMarked;
