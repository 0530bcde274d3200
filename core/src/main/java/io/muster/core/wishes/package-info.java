/** What a request comes to for each of its names: an event, nothing, or a refusal. */
@NullMarked
package io.muster.core.wishes;

import org.jspecify.annotations.NullMarked;
