package io.muster.core.spec;

import static java.util.Objects.requireNonNullElse;

import io.muster.core.files.Fields;
import io.muster.core.text.Named;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads a request that is about one machine or pool and gives no spec, such as {@code {"stop": "web"}}. */
final class CommandReader {

    private static final List<String> VERBS = Stream.concat(
                    Stream.of(
                            "retry",
                            "destroy",
                            "stop",
                            "start",
                            "reboot",
                            "extend",
                            "ready",
                            "notReady",
                            "forget",
                            "destroyVolume"),
                    PoolCommands.VERBS.stream())
            .toList();

    private CommandReader() {}

    /** A fleet's entry can have {@code ready} and {@code rollout} too, as mappings. */
    static List<String> verbsIn(Fields fields) {
        return VERBS.stream()
                .filter(verb -> fields.keys().contains(verb)
                        && fields.has(verb)
                        && !(List.of("ready", "rollout").contains(verb)
                                && (fields.isMapping(verb) || fields.keys().contains("name"))))
                .toList();
    }

    static Request read(Fields fields) {
        List<String> verbs = verbsIn(fields);
        String verb = verbs.get(0);
        verbs.stream()
                .skip(1)
                .forEach(other -> fields.refuse(other, "a request is either a `" + verb + "` or a `" + other + "`"));
        Request request = PoolCommands.VERBS.contains(verb)
                ? PoolCommands.read(fields, verb)
                : verb.equals("destroyVolume") ? volume(fields, verb) : command(fields, verb);
        fields.refuseUnknownKeys();
        return request;
    }

    private static Request command(Fields fields, String verb) {
        String name = requireNonNullElse(Names.key(verb, "A machine.").find(fields), "");
        String uid = fields.text("uid");
        return switch (verb) {
            case "retry" -> new Request.Retry(name, uid, fields.text("adopt"));
            case "destroy" -> new Request.Destroy(name, uid);
            case "extend" -> {
                fields.require("by", "`extend` needs `by`, such as 2h");
                yield new Request.Extend(name, uid, requireNonNullElse(fields.duration("by"), Duration.ZERO));
            }
            case "ready", "notReady" -> new Request.Ready(name, uid, verb.equals("ready"));
            case "forget" -> new Request.Forget(name, uid, fields.flag("force", false));
            default ->
                new Request.Power(
                        name, uid, Named.parse(PowerAction.class, verb).orElseThrow());
        };
    }

    private static Request volume(Fields fields, String verb) {
        List<String> parts = fields.parsed(
                verb,
                "MACHINE/VOLUME",
                text -> Optional.of(List.of(text.split("/", -1)))
                        .filter(both -> both.size() == 2 && both.stream().allMatch(Names::isValid)));
        return parts == null
                ? new Request.DestroyVolume("", "")
                : new Request.DestroyVolume(parts.get(0), parts.get(1));
    }
}
