/** Classifies errors with no server, for {@code muster explain}. */
@NullMarked
package io.muster.cli.explain;

import org.jspecify.annotations.NullMarked;
