/** What a pool does next about its members, and what its status says of that. request-service acts on it, and status-service shows it. */
@NullMarked
package io.muster.core.reconcile;

import org.jspecify.annotations.NullMarked;
