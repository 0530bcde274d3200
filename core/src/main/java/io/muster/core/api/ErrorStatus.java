package io.muster.core.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.muster.core.diagnosis.Category;
import io.muster.core.diagnosis.CloudError;
import io.muster.core.diagnosis.Diagnosis;
import io.muster.core.diagnosis.Finding;
import io.muster.core.diagnosis.Limit;
import io.muster.core.lifecycle.Trouble;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The cloud's own error, and what Muster makes of it.
 *
 * @param weak as in {@link Diagnosis}, and so is {@code evidence}
 */
@JsonInclude(JsonInclude.Include.ALWAYS)
public record ErrorStatus(
        Category category,
        @Nullable Integer status,
        @Nullable String code,
        String message,
        List<CloudError.Detail> details,
        @Nullable Limit limit,
        @Nullable String requestId,
        String rule,
        String advice,
        boolean weak,
        @Nullable String evidence) {

    /** The ids of a request, an instance and an attempt. */
    private static final Pattern OWN_IDENTIFIER = Pattern.compile("(?i)(req-|instance )[0-9a-f-]{36}|-[0-9a-f]{32}\\b");

    /** What the error is about, less what differs from one machine to the next. With the rule, it tells two troubles apart. */
    public String subject(String machine) {
        if (limit != null) {
            return limit.resource();
        }
        if (Finding.INSTANCE_VANISHED.code().equals(code)) {
            return "";
        }
        String words = message.replace(CloudError.LEFT_OUT, "").replaceAll("\\b" + Pattern.quote(machine) + "\\b", "");
        // In these an id is the thing to mend.
        boolean idsMatter = category.isFinal();
        return (idsMatter ? OWN_IDENTIFIER : CloudError.IDENTIFIER)
                .matcher(words)
                .replaceAll("");
    }

    /** A pause is somebody's choice, and no failure. */
    public boolean isPause() {
        return Finding.PAUSED.code().equals(code);
    }

    /** Null unless there is a trouble, and it has its verdict. */
    public static @Nullable ErrorStatus of(@Nullable Trouble trouble) {
        return trouble == null || trouble.verdict() == null
                ? null
                : of(trouble.failure().error(), trouble.verdict().diagnosis());
    }

    public static ErrorStatus of(CloudError error, Diagnosis diagnosis) {
        return new ErrorStatus(
                diagnosis.category(),
                error.status(),
                error.code(),
                error.message(),
                error.details(),
                diagnosis.limit(),
                error.requestId(),
                diagnosis.rule(),
                diagnosis.advice(),
                diagnosis.weak(),
                diagnosis.evidence());
    }
}
