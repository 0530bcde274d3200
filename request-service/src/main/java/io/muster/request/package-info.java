/** The front door: turns requests from HTTP and {@code muster.requests} into events, and passes reads on. */
@NullMarked
package io.muster.request;

import org.jspecify.annotations.NullMarked;
