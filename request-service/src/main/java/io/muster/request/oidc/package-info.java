/** Tokens of an OpenID Connect issuer, where one is configured. */
@NullMarked
package io.muster.request.oidc;

import org.jspecify.annotations.NullMarked;
