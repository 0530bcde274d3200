package io.muster.engine.store;

import java.util.Collection;
import java.util.List;

/**
 * The queue between the fold and a service's workers. The fold only adds names, so it never waits for a cloud, and
 * workers take them only once the service has caught up. A lane is the work of one worker, such as an account.
 */
public interface DueSteps {
    int BATCH = 1000;

    record Due(String lane, String name) {}

    void add(Collection<Due> steps);

    /** The oldest {@link #BATCH} names at most, some perhaps twice. They return to the queue if the transaction fails. */
    List<String> take(String lane);

    /** Those of the lanes that have steps. */
    List<String> busy(Collection<String> lanes);
}
