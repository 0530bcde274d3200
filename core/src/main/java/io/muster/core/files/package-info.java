/** Reads the YAML and JSON files that people write, and names each mistake with its line. */
@NullMarked
package io.muster.core.files;

import org.jspecify.annotations.NullMarked;
