/** Packs the release archive. */
@NullMarked
package io.muster.release;

import org.jspecify.annotations.NullMarked;
