/** The file that {@code muster backup} writes. */
@NullMarked
package io.muster.core.backup;

import org.jspecify.annotations.NullMarked;
