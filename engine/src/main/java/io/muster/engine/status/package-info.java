/** What status-service does with the log, without its routes and pages. */
@NullMarked
package io.muster.engine.status;

import org.jspecify.annotations.NullMarked;
