/** The topics, and the interface to whatever keeps them. */
@NullMarked
package io.muster.engine.log;

import org.jspecify.annotations.NullMarked;
