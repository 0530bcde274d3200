/** What is done to an instance that exists: adopting, stopping and starting, adjusting and releasing it. */
@NullMarked
package io.muster.provisioning.changes;

import org.jspecify.annotations.NullMarked;
