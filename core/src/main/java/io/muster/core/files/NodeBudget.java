package io.muster.core.files;

/** Bounds a file's nesting and size, aliases expanded. */
final class NodeBudget {
    private static final int MAX_DEPTH = 32;
    private static final int MAX_VALUES = 1_000_000;
    private static final long MAX_CHARACTERS = 64 * 1024 * 1024;

    record Cost(int values, long characters) {
        Cost less(Cost other) {
            return new Cost(values - other.values, characters - other.characters);
        }
    }

    private int values;
    private long characters;

    /** A list or mapping within {@code depth} others. */
    void open(int line, int depth) {
        if (depth >= MAX_DEPTH) {
            throw new BadInputException(line, "nested more than " + MAX_DEPTH + " levels deep");
        }
        spend(line, 1, 0);
    }

    void spend(int line, int moreValues, long moreCharacters) {
        values += moreValues;
        characters += moreCharacters;
        if (values > MAX_VALUES) {
            throw tooMuch(line, MAX_VALUES + " values");
        }
        if (characters > MAX_CHARACTERS) {
            throw tooMuch(line, MAX_CHARACTERS / 1024 / 1024 + " MiB of text");
        }
    }

    Cost spent() {
        return new Cost(values, characters);
    }

    private static BadInputException tooMuch(int line, String limit) {
        return new BadInputException(line, "more than " + limit + ", counting what aliases repeat; split the file");
    }
}
