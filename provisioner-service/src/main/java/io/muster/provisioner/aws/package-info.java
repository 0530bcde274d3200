/** The adapter for EC2, on the AWS SDK. */
@NullMarked
package io.muster.provisioner.aws;

import org.jspecify.annotations.NullMarked;
