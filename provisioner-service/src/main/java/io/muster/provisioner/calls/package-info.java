/** How adapters call a cloud: one account's limits and deadlines, HTTP, and errors that hold no secret. */
@NullMarked
package io.muster.provisioner.calls;

import org.jspecify.annotations.NullMarked;
