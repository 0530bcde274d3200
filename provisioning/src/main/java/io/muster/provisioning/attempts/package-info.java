/** The steps of an attempt: create, settle, build and delete. */
@NullMarked
package io.muster.provisioning.attempts;

import org.jspecify.annotations.NullMarked;
