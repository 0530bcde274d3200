/** Which routes a team may use, and the audit of writes. */
@NullMarked
package io.muster.request.access;

import org.jspecify.annotations.NullMarked;
