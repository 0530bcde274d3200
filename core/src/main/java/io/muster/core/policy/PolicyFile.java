package io.muster.core.policy;

import io.muster.core.diagnosis.Rulebook;
import io.muster.core.files.BadInputException;
import io.muster.core.files.SettingsFiles;

/** The shipped rules and policy, as an operator's file amends them. */
public record PolicyFile(Rulebook rules, Policy policy) {

    /** What holds without a file. */
    public static PolicyFile absent() {
        return new PolicyFile(new Rulebook(), Policy.defaults());
    }

    /**
     * A file of only comments changes nothing.
     *
     * @throws BadInputException with all of the file's mistakes
     */
    public static PolicyFile parse(byte[] bytes) {
        return SettingsFiles.parse(bytes, file -> new PolicyFile(new Rulebook().amendedBy(file), Policy.read(file)));
    }
}
