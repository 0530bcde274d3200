/** Copies the log into a backup, and makes a new log from one. */
@NullMarked
package io.muster.engine.backup;

import org.jspecify.annotations.NullMarked;
