/** Makes a step's cloud calls, off the worker's thread. */
@NullMarked
package io.muster.provisioning.calls;

import org.jspecify.annotations.NullMarked;
