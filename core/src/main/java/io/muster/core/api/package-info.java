/** What users read over HTTP and from topics. Fields may be added here, and never renamed or removed. */
@NullMarked
package io.muster.core.api;

import org.jspecify.annotations.NullMarked;
