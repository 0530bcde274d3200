package io.muster.core.files;

/** One thing wrong with a file. Lines count from 1. */
public record Mistake(int line, String message) {
    @Override
    public String toString() {
        return "line " + line + ": " + message;
    }
}
