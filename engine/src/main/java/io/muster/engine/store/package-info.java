/** The interface to a service's own database. */
@NullMarked
package io.muster.engine.store;

import org.jspecify.annotations.NullMarked;
