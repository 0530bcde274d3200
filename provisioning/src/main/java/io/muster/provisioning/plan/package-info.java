/** Answers a plan's questions about one account, with reads alone. */
@NullMarked
package io.muster.provisioning.plan;

import org.jspecify.annotations.NullMarked;
