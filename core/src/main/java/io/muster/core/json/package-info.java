/** The one JSON dialect of events, stored state and replies. */
@NullMarked
package io.muster.core.json;

import org.jspecify.annotations.NullMarked;
