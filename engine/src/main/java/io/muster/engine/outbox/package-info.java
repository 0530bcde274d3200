/** Publishes what a transaction has to say, if and only if it commits. */
@NullMarked
package io.muster.engine.outbox;

import org.jspecify.annotations.NullMarked;
