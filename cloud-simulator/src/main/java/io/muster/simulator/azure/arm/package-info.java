/** What Resource Manager does for every provider: access, limits, records, lists and long-running operations. */
@NullMarked
package io.muster.simulator.azure.arm;

import org.jspecify.annotations.NullMarked;
