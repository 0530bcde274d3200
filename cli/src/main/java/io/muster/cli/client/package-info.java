/** Finds the server and speaks its HTTP API. */
@NullMarked
package io.muster.cli.client;

import org.jspecify.annotations.NullMarked;
