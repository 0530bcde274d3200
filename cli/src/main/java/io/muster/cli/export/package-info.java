/** The commands that print fleet files: of the machines that there are, and of instances to adopt. */
@NullMarked
package io.muster.cli.export;

import org.jspecify.annotations.NullMarked;
