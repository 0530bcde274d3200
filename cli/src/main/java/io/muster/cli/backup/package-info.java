/** The commands {@code backup} and {@code restore}. */
@NullMarked
package io.muster.cli.backup;

import org.jspecify.annotations.NullMarked;
