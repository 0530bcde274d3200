package io.muster.core.diagnosis;

import com.google.re2j.Pattern;
import io.muster.core.files.Documents;
import io.muster.core.files.Fields;
import io.muster.core.spec.CloudKind;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One of the files of rules that Muster ships with.
 *
 * @param signs words by which a pasted error is known to be this cloud's
 * @param ownWords the sentences in which Muster reports each finding, in the file's order
 */
record RuleFile(
        @Nullable CloudKind cloud,
        List<Rule> rules,
        @Nullable Pattern signs,
        Map<Finding, List<String>> ownWords) {
    static final RuleFile FINDINGS = read(null, RuleFile.class, "muster.yaml");
    static final RuleFile GENERAL = read(null, RuleFile.class, "general.yaml");
    static final RuleFile STATUSES = read(null, RuleFile.class, "status.yaml");
    static final List<RuleFile> CLOUDS = CloudKind.all().stream()
            .map(cloud -> read(cloud, cloud.dialect().getClass(), "rules.yaml"))
            .toList();

    private static final int MAX_RULES = 1000;

    /** The {@code rules} of a shipped file or of an operator's. */
    static List<Fields> entries(Fields file) {
        List<Fields> entries = file.children("rules", MAX_RULES);
        Map<String, Integer> lines = new HashMap<>();
        for (Fields entry : entries) {
            String id = entry.text("id");
            Integer earlier = id == null ? null : lines.putIfAbsent(id, entry.line());
            if (earlier != null) {
                entry.refuse("id", "this id is given twice, first on line " + earlier);
            }
        }
        return entries;
    }

    private static RuleFile read(@Nullable CloudKind cloud, Class<?> beside, String name) {
        return Documents.read(Documents.resource(beside, name), file -> read(cloud, file));
    }

    private static RuleFile read(@Nullable CloudKind cloud, Fields file) {
        Fields sentences = file.child("ownWords");
        Map<Finding, List<String>> ownWords = new LinkedHashMap<>();
        for (String finding : sentences.keys()) {
            ownWords.put(Finding.valueOf(finding), sentences.texts(finding, MAX_RULES));
        }
        List<String> signs = file.texts("signs", MAX_RULES);
        List<Rule> rules =
                entries(file).stream().map(entry -> Rule.read(entry, cloud)).toList();

        return new RuleFile(cloud, rules, signs.isEmpty() ? null : Patterns.anyCase(String.join("|", signs)), ownWords);
    }
}
