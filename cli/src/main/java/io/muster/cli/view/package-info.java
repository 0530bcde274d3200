/** Puts machines, their troubles and their histories into words and tables. */
@NullMarked
package io.muster.cli.view;

import org.jspecify.annotations.NullMarked;
