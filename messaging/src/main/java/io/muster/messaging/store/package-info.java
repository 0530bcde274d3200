/** The engine's store, on a service's own PostgreSQL schema. */
@NullMarked
package io.muster.messaging.store;

import org.jspecify.annotations.NullMarked;
