package io.muster.request.notices;

import io.muster.core.notices.SigningKey;
import io.muster.core.notices.Webhook;
import org.jspecify.annotations.Nullable;

/** A webhook that can be posted to. The {@code key} is null if its rule has no {@code secretFile}. */
record Destination(Webhook webhook, @Nullable SigningKey key) {}
