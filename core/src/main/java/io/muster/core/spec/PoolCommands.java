package io.muster.core.spec;

import static java.util.Objects.requireNonNullElse;

import io.muster.core.files.Fields;
import io.muster.core.text.Named;
import java.util.List;

/** Reads the keys of a command for a pool, which are the same in an HTTP body and on {@code muster.requests}. */
public final class PoolCommands {
    static final List<String> VERBS = List.of("scale", "rollout", "claim", "destroyPool");

    private PoolCommands() {}

    static Request read(Fields fields, String verb) {
        String pool = requireNonNullElse(Names.key(verb, "A pool.").find(fields), "");
        return switch (verb) {
            case "scale" -> scale(pool, fields);
            case "rollout" -> rollout(pool, fields);
            case "claim" -> claim(pool, fields);
            case "destroyPool" -> new Request.DestroyPool(pool);
            default -> throw new IllegalArgumentException(verb);
        };
    }

    public static Request scale(String pool, Fields fields) {
        fields.require("count", "`count` is required");
        return new Request.Scale(pool, requireNonNullElse(PoolKeys.COUNT.find(fields), 0));
    }

    public static Request rollout(String pool, Fields fields) {
        fields.require("action", "`action` is required: one of " + Named.choices(RolloutAction.class));
        return new Request.Rollout(
                pool, requireNonNullElse(fields.choice("action", RolloutAction.class), RolloutAction.PAUSE));
    }

    public static Request claim(String pool, Fields fields) {
        return new Request.Claim(pool, SpecKeys.labels(fields), fields.duration("ttl"));
    }
}
