/** The route that gives a backup, and the program that restores one. */
@NullMarked
package io.muster.request.backup;

import org.jspecify.annotations.NullMarked;
