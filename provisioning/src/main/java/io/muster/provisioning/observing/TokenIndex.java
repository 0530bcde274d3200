package io.muster.provisioning.observing;

import io.muster.core.lifecycle.ClosedAttempt;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What the log says of every token there has been. It may block, so it is asked like a cloud. */
public interface TokenIndex {
    /** Those of the tokens that the log knows, each with its attempt if that is closed. */
    Map<String, Optional<ClosedAttempt>> lookUp(Set<String> tokens);
}
