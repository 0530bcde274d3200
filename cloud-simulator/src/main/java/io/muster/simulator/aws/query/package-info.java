/** AWS's Query protocol: form parameters in, XML out, with filters and pages. */
@NullMarked
package io.muster.simulator.aws.query;

import org.jspecify.annotations.NullMarked;
