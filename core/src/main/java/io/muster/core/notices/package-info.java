/** Which troubles a webhook is told of, when, and in what words. */
@NullMarked
package io.muster.core.notices;

import org.jspecify.annotations.NullMarked;
