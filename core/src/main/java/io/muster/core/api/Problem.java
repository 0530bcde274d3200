package io.muster.core.api;

import static java.util.Objects.requireNonNullElse;

import io.muster.core.files.BadInputException;
import io.muster.core.files.Mistake;
import io.muster.core.text.Named;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An error in the form of RFC 9457. {@code errors} lists a file's mistakes by line. */
public record Problem(
        String type,
        String title,
        int status,
        String detail,
        @Nullable List<Mistake> errors) {
    public static final String MEDIA_TYPE = "application/problem+json";

    public enum Kind implements Named {
        BAD_REQUEST(400, "The request is not valid"),
        UNAUTHORIZED(401, "A valid token is needed"),
        FORBIDDEN(403, "The token may not do this"),
        NOT_FOUND(404, "Not found"),
        CONFLICT(409, "The request conflicts with a machine's state"),
        NONE_AVAILABLE(409, "The pool has no available member"),
        PRECONDITION_FAILED(412, "The machine is not as the request expects"),
        TOO_LARGE(413, "The request is too large"),
        KEY_REUSED(422, "The request's id was used for another request"),
        TOO_MANY_REQUESTS(429, "Too many requests"),
        INTERNAL(500, "Muster failed"),
        UNAVAILABLE(503, "Muster cannot do this right now");

        private final int status;
        private final String title;

        Kind(int status, String title) {
            this.status = status;
            this.title = title;
        }

        public Problem problem(String detail) {
            return new Problem("urn:muster:problem:" + id(), title, status, detail, null);
        }

        public boolean is(Problem problem) {
            return problem.type().equals(problem("").type());
        }

        public ProblemException exception(String detail) {
            return new ProblemException(problem(detail));
        }
    }

    public static Problem of(BadInputException input) {
        Problem bare = Kind.BAD_REQUEST.problem(requireNonNullElse(input.getMessage(), ""));
        return new Problem(bare.type, bare.title, bare.status, bare.detail, input.mistakes());
    }
}
