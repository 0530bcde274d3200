package io.muster.cli.explain;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import io.muster.core.diagnosis.CloudError;
import io.muster.core.diagnosis.Operation;
import io.muster.core.diagnosis.Paste;
import io.muster.core.diagnosis.RuleSuggestion;
import io.muster.core.diagnosis.Rulebook;
import io.muster.core.json.Json;
import io.muster.core.policy.Explanation;
import io.muster.core.policy.Policy;
import io.muster.core.spec.CloudKind;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Answers questions with the classifier's own rules and policy.
 *
 * @param cloud the cloud of errors that name none, or null to work it out
 * @param account whose policy applies, or null for the common one
 */
public record Explainer(
        Rulebook rules,
        Policy policy,
        @Nullable CloudKind cloud,
        @Nullable String account) {

    public Explanation pasted(String text) {
        return explain(Paste.read(text));
    }

    /** A rule that would match the pasted error. */
    public Optional<String> suggestion(String text) {
        Paste paste = Paste.read(text);
        Explanation now = explain(paste);
        return RuleSuggestion.of(now.cloud(), paste.error(), now.category());
    }

    /** A line of {@code {cloud, operation, status, code, message}}. One that cannot be read gets an answer too. */
    public Explanation line(String line) {
        if (line.length() > Paste.MAX_CHARACTERS) {
            return unreadable("the line is longer than " + Paste.MAX_CHARACTERS + " characters");
        }
        JsonNode question;
        try {
            question = Json.MAPPER
                    .reader()
                    .with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                    .readTree(line);
        } catch (JsonProcessingException e) {
            return unreadable("the line is not JSON");
        }
        if (!question.path("message").isTextual()) {
            return unreadable("the line is not an object with a `message` that is text");
        }
        Optional<String> status = field(question, "status");
        if (status.isPresent() && !status.get().matches("[0-9]{1,3}(\\.0)?")) {
            return unreadable("`status` is not an HTTP status");
        }
        return answer(
                question, status.map(digits -> (int) Double.parseDouble(digits)).orElse(null));
    }

    /** With a status or a code, the message is the cloud's own and is taken as it is. Without, it may be a paste. */
    private Explanation answer(JsonNode question, @Nullable Integer status) {
        String message = question.path("message").asText();
        String code = field(question, "code").orElse(null);
        Paste paste = Paste.read(message);
        CloudError read = paste.error();
        Operation operation = field(question, "operation").map(Paste::operation).orElse(read.operation());
        CloudError error = status == null && code == null
                ? new CloudError(operation, read.status(), read.code(), read.message(), read.details(), null, null)
                : CloudError.of(operation, status, code, message);
        return explain(
                field(question, "cloud").flatMap(CloudKind::parse).orElse(cloud != null ? cloud : paste.cloud()),
                error);
    }

    private Explanation unreadable(String problem) {
        return explain(null, CloudError.of(Operation.CREATE, null, null, "")).withProblem(problem);
    }

    private Explanation explain(Paste paste) {
        return explain(cloud != null ? cloud : paste.cloud(), paste.error());
    }

    private Explanation explain(@Nullable CloudKind from, CloudError error) {
        return Explanation.of(rules, policy, account, from, error);
    }

    private static Optional<String> field(JsonNode question, String name) {
        return Optional.of(question.path(name).asText("").strip()).filter(text -> !text.isEmpty());
    }
}
