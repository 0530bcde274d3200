package io.muster.provisioning.cloud;

import io.muster.core.lifecycle.Warrant;
import java.util.List;

/**
 * What a cloud can do besides, if many attempts can share the calls of {@link Cloud#remove}. Each attempt has an instance that the log
 * names and that a read has shown, and a warrant that covers it.
 */
public interface BulkRemoval {
    record Target(Job job, Warrant warrant) {}

    /** Does what the shared calls have left to do for one of their attempts, and answers as {@link Cloud#remove} does. */
    @FunctionalInterface
    interface Remover {
        boolean remove(Job job, Warrant warrant);
    }

    /** Reads the instances together. Where the cloud deletes many in one request, it sends that too. */
    Remover begin(List<Target> targets);

    /** For instances whose delete has just been sent. It reads which are gone, and sends a delete again only if the cloud has given up on the last. */
    Remover follow(List<Target> targets);
}
