/** Keeps each pool's members as its rules want them. It is part of request-service, which writes every wish. */
@NullMarked
package io.muster.engine.pools;

import org.jspecify.annotations.NullMarked;
