/** The log as status and history, over HTTP and on {@code muster.status}. */
@NullMarked
package io.muster.status;

import org.jspecify.annotations.NullMarked;
