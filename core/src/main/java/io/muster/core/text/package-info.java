/** Reads what people write, and writes what they and their programs read. */
@NullMarked
package io.muster.core.text;

import org.jspecify.annotations.NullMarked;
