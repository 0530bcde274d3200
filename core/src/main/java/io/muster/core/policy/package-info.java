/** What to do about a diagnosed failure. The figures are data, in {@code policy.yaml} beside these classes. */
@NullMarked
package io.muster.core.policy;

import org.jspecify.annotations.NullMarked;
