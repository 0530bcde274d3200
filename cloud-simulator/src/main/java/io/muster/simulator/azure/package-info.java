/** One Azure subscription with two resource groups, and the tenant that it trusts. */
@NullMarked
package io.muster.simulator.azure;

import org.jspecify.annotations.NullMarked;
