/** The commands that are about pools alone. */
@NullMarked
package io.muster.cli.pools;

import org.jspecify.annotations.NullMarked;
