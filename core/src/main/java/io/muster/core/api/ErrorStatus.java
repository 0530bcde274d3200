package io.muster.core.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.muster.core.diagnosis.Category;
import io.muster.core.diagnosis.CloudError;
import io.muster.core.diagnosis.Diagnosis;
import io.muster.core.diagnosis.Limit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The cloud's own error, and what Muster makes of it. */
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
        String advice) {

    static ErrorStatus of(CloudError error, Diagnosis diagnosis) {
        return new ErrorStatus(
                diagnosis.category(),
                error.status(),
                error.code(),
                error.message(),
                error.details(),
                diagnosis.limit(),
                error.requestId(),
                diagnosis.rule(),
                diagnosis.advice());
    }
}
