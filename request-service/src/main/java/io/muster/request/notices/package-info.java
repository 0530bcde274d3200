/** Follows the notify file: looks for troubles, queues notices, and posts them to webhooks. */
@NullMarked
package io.muster.request.notices;

import org.jspecify.annotations.NullMarked;
