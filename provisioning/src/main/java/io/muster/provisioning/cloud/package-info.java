/** The narrow interface between the provisioning steps and a cloud. */
@NullMarked
package io.muster.provisioning.cloud;

import org.jspecify.annotations.NullMarked;
