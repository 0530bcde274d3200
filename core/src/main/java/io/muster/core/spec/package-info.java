/** What users ask for, and how it is read from their files. */
@NullMarked
package io.muster.core.spec;

import org.jspecify.annotations.NullMarked;
