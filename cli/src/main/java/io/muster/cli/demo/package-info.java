/** Plays the failures that Muster exists for on a throwaway stack, and judges each by the simulated cloud's ledger. */
@NullMarked
package io.muster.cli.demo;

import org.jspecify.annotations.NullMarked;
