/** Draws the console's pages. Only request-service asks for them, once it has admitted the visitor. */
@NullMarked
package io.muster.status.console;

import org.jspecify.annotations.NullMarked;
