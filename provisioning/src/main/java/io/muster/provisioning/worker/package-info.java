/** Puts one account's steps together. All their state belongs to one thread; only cloud calls leave it. */
@NullMarked
package io.muster.provisioning.worker;

import org.jspecify.annotations.NullMarked;
