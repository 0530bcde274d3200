/** The events of {@code muster.events}. They are kept for ever: a field can be added, but none may change its meaning. */
@NullMarked
package io.muster.core.event;

import org.jspecify.annotations.NullMarked;
