package io.muster.core.diagnosis;

import io.muster.core.spec.CloudKind;
import io.muster.core.text.Documents;
import io.muster.core.text.Fields;
import io.muster.core.text.Mistakes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Diagnoses an error by the first rule that matches: Muster's own findings, then the cloud's rules, then status. */
public final class Rulebook {
    private static final int MAX_RULES = 1000;
    private static final Diagnosis UNKNOWN = new Diagnosis(
            Category.UNKNOWN,
            "unknown",
            "No rule knows this error. Read the cloud's message, mend its cause, then retry.",
            null,
            false);

    private final List<Rule> findings = load("muster");
    private final Map<CloudKind, List<Rule>> byCloud =
            Stream.of(CloudKind.values()).collect(Collectors.toMap(Function.identity(), cloud -> load(cloud.id())));
    private final List<Rule> byStatus = load("status");

    public Diagnosis diagnose(CloudKind cloud, CloudError error) {
        List<CloudError.Detail> causes = new ArrayList<>(error.details());
        causes.add(0, new CloudError.Detail(error.code(), error.message()));
        // The innermost cause says most; the outer ones are often just "the operation failed".
        Collections.reverse(causes);
        for (List<Rule> layer : List.of(findings, byCloud.getOrDefault(cloud, List.of()), byStatus)) {
            for (CloudError.Detail cause : causes) {
                for (Rule rule : layer) {
                    Optional<Diagnosis> diagnosis = rule.apply(error, cause);
                    if (diagnosis.isPresent()) {
                        return diagnosis.get();
                    }
                }
            }
        }
        return UNKNOWN;
    }

    private static List<Rule> load(String name) {
        Mistakes mistakes = new Mistakes();
        Fields file = Documents.single(Documents.resource(Rulebook.class, name + ".yaml"), mistakes);
        List<Rule> rules =
                file.children("rules", MAX_RULES).stream().map(Rule::read).toList();
        file.refuseUnknownKeys();
        mistakes.throwIfAny();
        return rules;
    }
}
