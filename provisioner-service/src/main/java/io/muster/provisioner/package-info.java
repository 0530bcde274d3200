/** Wires the provisioning steps to the clouds, the database and Kafka. */
@NullMarked
package io.muster.provisioner;

import org.jspecify.annotations.NullMarked;
