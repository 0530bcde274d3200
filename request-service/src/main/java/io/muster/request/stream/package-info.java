/** {@code GET /v1/events}: each replica follows {@code muster.status} by itself, and passes it on to its own clients. */
@NullMarked
package io.muster.request.stream;

import org.jspecify.annotations.NullMarked;
