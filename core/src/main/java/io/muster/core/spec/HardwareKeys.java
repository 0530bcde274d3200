package io.muster.core.spec;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.muster.core.files.Fields;
import io.muster.core.files.Key;
import io.muster.core.files.Keys;
import io.muster.core.json.Json;
import java.math.BigDecimal;
import java.util.Optional;

/** The keys of a {@code size} that is given as a mapping. */
final class HardwareKeys {

    private static final BigDecimal MIB_PER_GB = BigDecimal.valueOf(1024);
    private static final String AMOUNT = "[0-9]{1,5}(\\.[0-9]{1,10})?";

    static final Keys ALL = new Keys();

    private static final Key<Integer> CORES =
            ALL.add(Key.integer("cores", 1, 4096, "The fewest virtual processors that will do."));
    private static final Key<Integer> MEMORY = ALL.add(Key.parsed(
                    "memoryGb",
                    AMOUNT,
                    "a number above zero, such as 0.5 or 16",
                    HardwareKeys::mebibytes,
                    "The least memory that will do.")
            .alsoInSchema("\"type\": [\"string\", \"number\", \"null\"], \"exclusiveMinimum\": 0, \"maximum\": 99999"));

    private HardwareKeys() {}

    static Hardware read(Fields entry) {
        Fields size = entry.child("size");
        if (!size.has(CORES.name()) && !size.has(MEMORY.name())) {
            entry.refuse("size", "`size` as a mapping needs `cores`, `memoryGb` or both");
        }
        Hardware hardware =
                new Hardware(requireNonNullElse(CORES.find(size), 1), requireNonNullElse(MEMORY.find(size), 0));
        size.refuseUnknownKeys();
        return hardware;
    }

    static ObjectNode write(Hardware hardware) {
        ObjectNode keys = Json.MAPPER.createObjectNode().put(CORES.name(), hardware.cores());
        return hardware.memoryMib() == 0
                ? keys
                : keys.set(
                        MEMORY.name(),
                        DecimalNode.valueOf(
                                BigDecimal.valueOf(hardware.memoryMib()).divide(MIB_PER_GB)));
    }

    private static Optional<Integer> mebibytes(String gigabytes) {
        return Optional.of(gigabytes)
                .filter(text -> text.matches(AMOUNT))
                .map(text -> new BigDecimal(text).multiply(MIB_PER_GB).intValue())
                .filter(mib -> mib > 0);
    }
}
