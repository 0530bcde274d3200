/** Small helpers for texts, durations and enum names. */
@NullMarked
package io.muster.core.text;

import org.jspecify.annotations.NullMarked;
