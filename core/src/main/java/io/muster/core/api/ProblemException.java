package io.muster.core.api;

import io.muster.core.text.Texts;

/** A refusal that is meant for the user. */
public final class ProblemException extends RuntimeException {
    private final transient Problem problem;

    public ProblemException(Problem problem) {
        super(problem.detail());
        this.problem = problem;
    }

    public static ProblemException noMachine(String name) {
        return Problem.Kind.NOT_FOUND.exception("There is no machine named " + Texts.quoted(name) + ".");
    }

    public static ProblemException noPool(String name) {
        return Problem.Kind.NOT_FOUND.exception("There is no pool named " + Texts.quoted(name) + ".");
    }

    public static ProblemException isProtected(String name) {
        return Problem.Kind.CONFLICT.exception(
                "Machine `" + name + "` is protected. Apply it without `protect: true` first.");
    }

    public Problem problem() {
        return problem;
    }
}
