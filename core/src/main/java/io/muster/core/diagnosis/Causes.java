package io.muster.core.diagnosis;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import io.muster.core.diagnosis.CloudError.Detail;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Takes an error apart into its causes: its details, and what is wrapped inside its messages. */
final class Causes {
    private static final int MAX_CAUSES = 24;
    private static final int MAX_CODES_IN_A_MESSAGE = 6;

    /** Two or more capitalised words run together, or one of the few words that are codes by themselves. */
    private static final String CODE = "((?:[A-Z]+[a-z0-9]+\\.?)(?:[A-Z][A-Za-z0-9]*\\.?)*[A-Z][A-Za-z0-9]*"
            + "|Unsupported|Unavailable|Blocked|Throttling|Canceled|Conflict|Forbidden|Unauthorized)";

    private static final Pattern WRITTEN_CODE = Pattern.compile(String.join(
            "|",
            // Code="X", "code": "X", <Code>X, ERROR CODE: X
            "(?:\\b|Error)(?i:code)\\\\*[\"']?(?: ?[:=] ?|>)\\\\*[\"']?([A-Za-z][\\w.]*\\w)",
            "\\b" + CODE + ": ",
            "\\(" + CODE + "\\)",
            "ProvisioningState/failed/(\\w+)",
            "^" + CODE + "$"));

    /** Written like codes, and only labels or the names of an SDK's own classes. */
    private static final Pattern NOT_A_CODE = Pattern.compile(
            "(?:Status|Error)(?:Code|Message)|(?:Request|Correlation|Host|Trace)I[Dd]|\\w*(?:Client|Response|Ec2|EC2|Cloud)(?:Error|Exception)|CreateOrUpdate");

    private static final Pattern WRAPPER =
            Patterns.anyCase("(?:Build of instance \\S+ (?:aborted|was re-scheduled)|Last exception|caused by): ");

    private Causes() {}

    /** Innermost first, since that says most; the outer ones are often just "the operation failed". */
    static List<Clue> of(CloudError error) {
        List<Detail> causes = new ArrayList<>();
        Stream.concat(Stream.of(new Detail(error.code(), error.message())), error.details().stream())
                .forEach(given -> {
                    List<Detail> embedded = EmbeddedJson.errorsIn(given.message());
                    boolean jsonHasTheCodes = embedded.stream().anyMatch(inner -> inner.code() != null);
                    causes.addAll(jsonHasTheCodes ? List.of(given) : unwrapped(given));
                    embedded.forEach(inner -> causes.addAll(unwrapped(inner)));
                });
        Collections.reverse(causes);
        return causes.stream().distinct().limit(MAX_CAUSES).map(Clue::new).toList();
    }

    /** Outermost first. A code keeps the whole message, since SDKs write it before, after or amid its words. */
    private static List<Detail> unwrapped(Detail outer) {
        List<Detail> causes = new ArrayList<>();
        Set<String> codes = codesIn(outer.message());
        if (outer.code() != null || codes.isEmpty()) {
            causes.add(outer);
        }
        Matcher wrapper = WRAPPER.matcher(outer.message());
        if (codes.isEmpty() && wrapper.find()) {
            causes.add(new Detail(null, outer.message().substring(wrapper.end())));
        }
        codes.forEach(code -> causes.add(new Detail(code, outer.message())));
        return causes;
    }

    private static Set<String> codesIn(String message) {
        Set<String> codes = new LinkedHashSet<>();
        Matcher found = WRITTEN_CODE.matcher(message);
        while (codes.size() < MAX_CODES_IN_A_MESSAGE && found.find()) {
            String code = Patterns.captured(found);
            if (!NOT_A_CODE.matches(code)) {
                codes.add(code);
            }
        }
        return codes;
    }
}
