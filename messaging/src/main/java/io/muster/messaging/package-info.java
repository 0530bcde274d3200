/** Reads the log in batches, folds it, and hands the result to the service, all in one transaction. */
@NullMarked
package io.muster.messaging;

import org.jspecify.annotations.NullMarked;
