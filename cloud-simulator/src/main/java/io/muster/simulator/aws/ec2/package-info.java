/** EC2's instances, and the images, subnets and types that they are made from. */
@NullMarked
package io.muster.simulator.aws.ec2;

import org.jspecify.annotations.NullMarked;
