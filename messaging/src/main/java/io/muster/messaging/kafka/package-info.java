/** Topics, and the ways in and out of them. */
@NullMarked
package io.muster.messaging.kafka;

import org.jspecify.annotations.NullMarked;
