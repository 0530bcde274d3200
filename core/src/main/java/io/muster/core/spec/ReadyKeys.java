package io.muster.core.spec;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.muster.core.files.Fields;
import io.muster.core.files.Key;
import io.muster.core.files.Keys;
import io.muster.core.json.Json;
import io.muster.core.text.Durations;
import java.time.Duration;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The keys under {@code ready}. */
final class ReadyKeys {

    static final Keys ALL = new Keys();

    private static final Key<Integer> TCP =
            ALL.add(Key.integer("tcp", 1, 65_535, "Ready while this port takes connections."));
    private static final Key<Integer> HTTP =
            ALL.add(Key.integer("http", 1, 65_535, "Ready while a GET on this port answers with 2xx."));
    private static final Key<String> PATH = ALL.add(Key.matching(
            "path",
            "/[!-~]{0,500}",
            "a path such as /healthz, with no spaces",
            "What `http` asks for. By default, /."));
    private static final Key<Boolean> SIGNAL =
            ALL.add(Key.flag("signal", "Ready once `muster ready` or its readyUrl says so.")
                    .orElse(false));
    private static final Key<ReadyCheck.Address> ADDRESS = ALL.add(
            Key.choice("address", ReadyCheck.Address.class, "The only address to check. By default either will do."));
    private static final Key<Duration> WITHIN =
            ALL.add(Key.duration("within", "How soon after it runs it should be ready. By default, 10m."));

    private static final Duration USUAL_WAIT = Duration.ofMinutes(10);

    private ReadyKeys() {}

    static @Nullable ReadyCheck read(Fields entry, Fields ready) {
        Integer tcp = TCP.find(ready);
        Integer http = HTTP.find(ready);
        String path = PATH.find(ready);
        boolean signal = SIGNAL.read(ready);
        ReadyCheck.Address address = ADDRESS.find(ready);
        Duration within = requireNonNullElse(WITHIN.find(ready), USUAL_WAIT);
        ready.refuseUnknownKeys();
        if (!entry.isMapping("ready")) {
            return null;
        }
        if (Stream.of(ready.has("tcp"), ready.has("http"), signal)
                        .filter(given -> given)
                        .count()
                != 1) {
            entry.refuse("ready", "`ready` needs exactly one of `tcp: PORT`, `http: PORT` and `signal: true`");
        }
        if (path != null && !ready.has("http")) {
            ready.refuse("path", "`path` goes with `http`");
        }
        if (address != null && signal) {
            ready.refuse("address", "`address` goes with `tcp` or `http`");
        }
        if (http != null) {
            return new ReadyCheck(ReadyCheck.Kind.HTTP, http, requireNonNullElse(path, "/"), address, within);
        }
        return new ReadyCheck(signal ? ReadyCheck.Kind.SIGNAL : ReadyCheck.Kind.TCP, tcp, null, address, within);
    }

    static @Nullable ObjectNode write(@Nullable ReadyCheck check) {
        if (check == null) {
            return null;
        }
        ObjectNode keys = Json.MAPPER.createObjectNode();
        if (check.port() == null) {
            keys.put(SIGNAL.name(), true);
        } else {
            keys.put(check.kind().id(), check.port());
        }
        Optional.ofNullable(check.path()).ifPresent(path -> keys.put(PATH.name(), path));
        Optional.ofNullable(check.address()).ifPresent(address -> keys.put(ADDRESS.name(), address.id()));
        return keys.put(WITHIN.name(), Durations.format(check.within()));
    }
}
