/** What request-service, which admits the console's visitors, tells status-service, which draws its pages. */
@NullMarked
package io.muster.web.console;

import org.jspecify.annotations.NullMarked;
