/** Answers every failure in the log with a decision. */
@NullMarked
package io.muster.classifier;

import org.jspecify.annotations.NullMarked;
