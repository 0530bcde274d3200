/** What every service runs: it folds the log into its store, and works off what the fold makes due. */
@NullMarked
package io.muster.engine;

import org.jspecify.annotations.NullMarked;
