/** What a cloud's error means. The rules are data, in the YAML files beside these classes. */
@NullMarked
package io.muster.core.diagnosis;

import org.jspecify.annotations.NullMarked;
