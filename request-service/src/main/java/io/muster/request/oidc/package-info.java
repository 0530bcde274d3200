/** Tokens of an OpenID Connect issuer, and sign-in at it, where one is configured. */
@NullMarked
package io.muster.request.oidc;

import org.jspecify.annotations.NullMarked;
