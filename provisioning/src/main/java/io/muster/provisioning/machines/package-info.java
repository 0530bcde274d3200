/** An account's machines as its worker knows them, and its reports about them. */
@NullMarked
package io.muster.provisioning.machines;

import org.jspecify.annotations.NullMarked;
