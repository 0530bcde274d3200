/** What request-service and status-service share at their HTTP ports. */
@NullMarked
package io.muster.web;

import org.jspecify.annotations.NullMarked;
