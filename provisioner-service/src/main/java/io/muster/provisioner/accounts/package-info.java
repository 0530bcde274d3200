/** The accounts file, and the credential files that it names. */
@NullMarked
package io.muster.provisioner.accounts;

import org.jspecify.annotations.NullMarked;
