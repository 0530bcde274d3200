/** What a service needs from its process: a clock, secret files and background threads. */
@NullMarked
package io.muster.messaging.runtime;

import org.jspecify.annotations.NullMarked;
