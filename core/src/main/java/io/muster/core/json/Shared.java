package io.muster.core.json;

/** An immutable record that many machines have alike. Equal ones that are read from JSON become one object, which keeps a large fleet small and quick to write. */
public interface Shared {}
