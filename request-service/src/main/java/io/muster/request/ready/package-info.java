/** The route at which a machine says that it is ready. It is the only write that needs no token. */
@NullMarked
package io.muster.request.ready;

import org.jspecify.annotations.NullMarked;
