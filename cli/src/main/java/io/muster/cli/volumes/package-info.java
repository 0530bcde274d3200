/** The commands for kept volumes. */
@NullMarked
package io.muster.cli.volumes;

import org.jspecify.annotations.NullMarked;
