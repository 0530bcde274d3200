/** Who is calling: access keys, signatures and STS. */
@NullMarked
package io.muster.simulator.aws.iam;

import org.jspecify.annotations.NullMarked;
