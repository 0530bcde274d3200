/** Answers a plan's questions about one account, with reads alone. Like the steps, it is plain Java. */
@NullMarked
package io.muster.provisioner.plan;

import org.jspecify.annotations.NullMarked;
