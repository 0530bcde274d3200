/** How far a service has read each partition, and what follows from that. */
@NullMarked
package io.muster.engine.offsets;

import org.jspecify.annotations.NullMarked;
