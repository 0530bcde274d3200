package io.muster.system.benchmarks;

import io.temporal.activity.ActivityInterface;
import io.temporal.activity.ActivityOptions;
import io.temporal.activity.LocalActivityOptions;
import io.temporal.workflow.Workflow;
import io.temporal.workflow.WorkflowInterface;
import io.temporal.workflow.WorkflowMethod;
import java.time.Duration;

/** One machine as a Temporal workflow: create, poll, and after a failed build delete and try again. */
public final class TemporalFlow {
    private static final Duration CALL_TIMEOUT = Duration.ofSeconds(20);
    private static final Duration POLL = Duration.ofMillis(500);
    private static final int MOST_ATTEMPTS = 10;

    private TemporalFlow() {}

    @WorkflowInterface
    public interface Provision {
        @WorkflowMethod
        String provision(String name);
    }

    @ActivityInterface
    public interface Servers {
        String create(String name);

        String status(String id);

        void delete(String id);
    }

    record Activities(Nova nova) implements Servers {
        @Override
        public String create(String name) {
            return nova.create(name);
        }

        @Override
        public String status(String id) {
            return nova.status(id);
        }

        @Override
        public void delete(String id) {
            nova.delete(id);
        }
    }

    record Machine(Servers servers, Runnable onProvisioned) implements Provision {
        static Machine in(TemporalPeer.Style style, Runnable onProvisioned) {
            Servers servers = switch (style) {
                case ACTIVITIES ->
                    Workflow.newActivityStub(
                            Servers.class,
                            ActivityOptions.newBuilder()
                                    .setStartToCloseTimeout(CALL_TIMEOUT)
                                    .build());
                case LOCAL_ACTIVITIES ->
                    Workflow.newLocalActivityStub(
                            Servers.class,
                            LocalActivityOptions.newBuilder()
                                    .setStartToCloseTimeout(CALL_TIMEOUT)
                                    .build());
            };
            return new Machine(servers, onProvisioned);
        }

        @Override
        public String provision(String name) {
            for (int attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
                String id = servers.create(name);
                String status = servers.status(id);
                while (status.equals("BUILD")) {
                    Workflow.sleep(POLL);
                    status = servers.status(id);
                }
                if (status.equals("ACTIVE")) {
                    onProvisioned.run();
                    return id;
                }
                servers.delete(id);
            }
            throw new IllegalStateException(name + " keeps failing");
        }
    }
}
