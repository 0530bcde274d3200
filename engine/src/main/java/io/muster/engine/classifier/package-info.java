/** What classifier-service does. */
@NullMarked
package io.muster.engine.classifier;

import org.jspecify.annotations.NullMarked;
