/** The provisioning steps for one account, in plain Java. All state belongs to one thread; only cloud calls leave it. */
@NullMarked
package io.muster.provisioner.steps;

import org.jspecify.annotations.NullMarked;
