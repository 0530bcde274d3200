/** What the engine needs from its process: loops, waits and a way to exit. */
@NullMarked
package io.muster.engine.runtime;

import org.jspecify.annotations.NullMarked;
