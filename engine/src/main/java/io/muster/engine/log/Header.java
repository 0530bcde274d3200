package io.muster.engine.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.jspecify.annotations.Nullable;

@SuppressWarnings("ArrayRecordComponent") // It is never compared.
public record Header(String name, byte @Nullable [] value) {
    public static Header of(String name, String text) {
        return new Header(name, text.getBytes(UTF_8));
    }
}
