/** A service's own PostgreSQL schema. */
@NullMarked
package io.muster.messaging.store;

import org.jspecify.annotations.NullMarked;
