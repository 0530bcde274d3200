/** How many calls an account and its zones are sent, and when. */
@NullMarked
package io.muster.provisioning.pacing;

import org.jspecify.annotations.NullMarked;
