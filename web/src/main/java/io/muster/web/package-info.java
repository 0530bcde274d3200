/** What the services share at their HTTP ports: who may call, how much, and how a refusal looks. */
@NullMarked
package io.muster.web;

import org.jspecify.annotations.NullMarked;
