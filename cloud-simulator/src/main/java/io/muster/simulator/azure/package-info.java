/** One Azure subscription with one resource group, and the tenant that it trusts. */
@NullMarked
package io.muster.simulator.azure;

import org.jspecify.annotations.NullMarked;
