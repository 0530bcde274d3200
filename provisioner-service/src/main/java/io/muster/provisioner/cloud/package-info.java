/** The narrow interface between the provisioning steps and a cloud, in plain Java. */
@NullMarked
package io.muster.provisioner.cloud;

import org.jspecify.annotations.NullMarked;
