package io.muster.core.spec;

import org.jspecify.annotations.Nullable;

public record Volume(int sizeGb, @Nullable String type) {}
