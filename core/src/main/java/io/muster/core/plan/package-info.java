/** Foresees what an apply would do, from the log and from what provisioners find in their clouds. */
@NullMarked
package io.muster.core.plan;

import org.jspecify.annotations.NullMarked;
