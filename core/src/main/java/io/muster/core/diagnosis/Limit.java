package io.muster.core.diagnosis;

import com.fasterxml.jackson.annotation.JsonInclude;
import org.jspecify.annotations.Nullable;

/** The limit that an error names, with its figures if the error gave them. */
@JsonInclude(JsonInclude.Include.ALWAYS)
public record Limit(
        String resource, @Nullable Long used, @Nullable Long max) {}
