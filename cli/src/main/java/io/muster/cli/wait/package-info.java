/** Waiting until the machines and pools of a write are at rest, and watching them. */
@NullMarked
package io.muster.cli.wait;

import org.jspecify.annotations.NullMarked;
