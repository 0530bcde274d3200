/** Which replica may call which account. */
@NullMarked
package io.muster.engine.leases;

import org.jspecify.annotations.NullMarked;
