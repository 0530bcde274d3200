/** The console's door: sessions, forms and writes. status-service draws the pages. */
@NullMarked
package io.muster.request.console;

import org.jspecify.annotations.NullMarked;
