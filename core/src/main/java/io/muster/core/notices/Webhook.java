package io.muster.core.notices;

import java.net.URI;
import org.jspecify.annotations.Nullable;

/**
 * Where notices go. With chat tools the address is all that it takes to post, so it is kept as secret as a password.
 *
 * @param id stands for the address in tables
 * @param line where the notify file first names it, which stands for the address in logs
 * @param secretFile as the notify file has it
 */
public record Webhook(
        String id, URI address, int line, @Nullable String secretFile) {
    @Override
    public String toString() {
        return "the webhook of the rule on line " + line;
    }
}
