/** What request-service does, without its routes. */
@NullMarked
package io.muster.engine.requests;

import org.jspecify.annotations.NullMarked;
