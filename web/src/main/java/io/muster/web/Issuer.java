package io.muster.web;

import java.util.Optional;
import java.util.concurrent.CompletionStage;

/** An outside party whose tokens are accepted beside those in files. */
public interface Issuer {
    /** Does not block, and completes in bounded time: with a {@link ProblemException} if the issuer cannot be asked. */
    CompletionStage<Optional<Identity>> identify(String token);
}
