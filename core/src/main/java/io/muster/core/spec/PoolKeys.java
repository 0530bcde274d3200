package io.muster.core.spec;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.muster.core.files.Fields;
import io.muster.core.files.Key;
import io.muster.core.files.Keys;
import io.muster.core.json.Json;
import io.muster.core.text.Durations;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The keys that a pool has besides those of a machine. */
final class PoolKeys {
    static final int MAX_OVERFLOW = 8;

    private static final PoolLimits.Healing USUAL_HEALING =
            new PoolLimits.Healing(Duration.ofMinutes(5), new Amount(40, true));
    private static final PoolLimits USUAL =
            new PoolLimits(new Amount(1, false), new Amount(0, false), 3, USUAL_HEALING, null, Duration.ofMinutes(1));

    private static final Keys ROLLOUT_KEYS = new Keys();
    private static final Key<Amount> MAX_SURGE = ROLLOUT_KEYS.add(amount(
            "maxSurge", "How many members above `count` the clouds may hold. By default, 1. With 0, names are kept."));
    private static final Key<Amount> MAX_UNAVAILABLE = ROLLOUT_KEYS.add(
            amount("maxUnavailable", "How many members below `count` a roll may leave available. By default, 0."));
    private static final Key<Integer> BRAKE_AFTER =
            ROLLOUT_KEYS.add(Key.integer("brakeAfter", 1, 100, "Stop after so many new members in a row have failed.")
                    .orElse(USUAL.brakeAfter()));

    private static final Keys HEAL_KEYS = new Keys();
    private static final Key<Duration> AFTER = HEAL_KEYS.add(
            Key.duration("after", "How long a member may be unavailable before it is replaced. By default, 5m."));
    private static final Key<Amount> AT_MOST = HEAL_KEYS.add(
            amount("atMost", "While more members than this are unavailable, none is replaced. By default, 40%."));

    static final Keys ALL = new Keys();
    static final Key<String> NAME =
            ALL.add(Names.key("name", "The pool's name. Its members are NAME-1, NAME-2 and so on.")
                    .required("`name` is required")
                    .alsoInSchema("\"maxLength\": " + PoolNames.MAX_LENGTH));
    static final Key<Integer> COUNT = ALL.add(Key.integer(
            "count",
            0,
            RequestReader.MAX_MACHINES,
            "How many members it keeps. It may be left out once the pool exists."));
    private static final Key<Fields> ROLLOUT =
            ALL.add(Key.mapping("rollout", ROLLOUT_KEYS, "The limits of a change that needs new instances."));
    private static final Key<Boolean> HEAL =
            ALL.add(Key.flag("heal", "When unavailable members are replaced, or false for never.")
                    .orMapping(HEAL_KEYS));
    private static final Key<Duration> MAX_AGE =
            ALL.add(Key.duration("maxAge", "Such as 30d: older members are rolled."));
    private static final Key<Duration> OVERFLOW_AFTER = ALL.add(Key.duration(
            "overflowAfter",
            "How long a member waits in a hold before it moves to the next entry of `overflow`. By default, 1m."));

    /** It is declared with the schema, since its entries have every cloud's keys. */
    static final String OVERFLOW = "overflow";

    private PoolKeys() {}

    /** They are easily put one level too high. */
    static List<String> ofRollout() {
        return ROLLOUT_KEYS.names();
    }

    static PoolLimits read(Fields pool) {
        Fields rollout = ROLLOUT.read(pool);
        PoolLimits limits = new PoolLimits(
                requireNonNullElse(MAX_SURGE.find(rollout), USUAL.maxSurge()),
                requireNonNullElse(MAX_UNAVAILABLE.find(rollout), USUAL.maxUnavailable()),
                BRAKE_AFTER.read(rollout),
                healing(pool),
                MAX_AGE.find(pool),
                requireNonNullElse(OVERFLOW_AFTER.find(pool), USUAL.overflowAfter()));
        rollout.refuseUnknownKeys();
        if (limits.keepsNames() && limits.maxUnavailable().value() == 0) {
            pool.refuse(
                    ROLLOUT.name(),
                    "with `maxSurge` and `maxUnavailable` both 0, no member could ever be replaced; set one of them to 1 or more");
        }
        return limits;
    }

    /** Those that differ from their defaults, as a file would give them. */
    static ObjectNode write(PoolLimits limits) {
        ObjectNode keys = all(limits);
        ObjectNode usual = all(USUAL);
        keys.properties().removeIf(key -> key.getValue().equals(usual.get(key.getKey())));
        return keys;
    }

    static ObjectNode all(PoolLimits limits) {
        ObjectNode keys = Json.MAPPER.createObjectNode();
        keys.putObject(ROLLOUT.name())
                .<ObjectNode>set(MAX_SURGE.name(), written(limits.maxSurge()))
                .<ObjectNode>set(MAX_UNAVAILABLE.name(), written(limits.maxUnavailable()))
                .put(BRAKE_AFTER.name(), limits.brakeAfter());
        if (limits.heal() == null) {
            keys.put(HEAL.name(), false);
        } else {
            keys.putObject(HEAL.name())
                    .put(AFTER.name(), Durations.format(limits.heal().after()))
                    .set(AT_MOST.name(), written(limits.heal().atMost()));
        }
        Optional.ofNullable(limits.maxAge()).ifPresent(age -> keys.put(MAX_AGE.name(), Durations.format(age)));
        return keys.put(OVERFLOW_AFTER.name(), Durations.format(limits.overflowAfter()));
    }

    private static PoolLimits.@Nullable Healing healing(Fields pool) {
        if (!pool.isMapping(HEAL.name())) {
            return Boolean.FALSE.equals(HEAL.find(pool)) ? null : USUAL_HEALING;
        }
        Fields heal = pool.child(HEAL.name());
        PoolLimits.Healing healing = new PoolLimits.Healing(
                requireNonNullElse(AFTER.find(heal), USUAL_HEALING.after()),
                requireNonNullElse(AT_MOST.find(heal), USUAL_HEALING.atMost()));
        heal.refuseUnknownKeys();
        return healing;
    }

    private static Key<Amount> amount(String name, String description) {
        return Key.parsed(
                        name,
                        Amount.FORM,
                        "a number of members or a whole percentage up to 100%, such as 2 or 25%",
                        Amount::parse,
                        description)
                .alsoInSchema("\"type\": [\"string\", \"integer\", \"null\"], \"minimum\": 0, \"maximum\": 99999");
    }

    private static JsonNode written(Amount amount) {
        return amount.percent() ? TextNode.valueOf(amount.toString()) : IntNode.valueOf(amount.value());
    }
}
