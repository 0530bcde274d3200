package io.muster.system.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import io.muster.stack.LocalStack;
import io.muster.system.Program;
import io.muster.system.Stack;
import io.temporal.client.WorkflowClient;
import io.temporal.client.WorkflowOptions;
import io.temporal.client.WorkflowStub;
import io.temporal.serviceclient.WorkflowServiceStubs;
import io.temporal.serviceclient.WorkflowServiceStubsOptions;
import io.temporal.worker.Worker;
import io.temporal.worker.WorkerFactory;
import io.temporal.worker.WorkerFactoryOptions;
import io.temporal.worker.WorkerOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** Temporal's dev server on a file, with a worker in this process. */
final class TemporalPeer implements AutoCloseable {
    private static final String QUEUE = "machines";
    static final int STARTERS = 16;
    private static final int IN_FLIGHT = 64;

    /** Eager dispatch skips the task queue, and no rate limit is to get in the way. */
    private static final List<String> TUNING = List.of(
            "frontend.enableServerVersionCheck=false",
            "system.enableEagerWorkflowStart=true",
            "system.enableActivityEagerExecution=true",
            "matching.numTaskqueueReadPartitions=1",
            "matching.numTaskqueueWritePartitions=1",
            "frontend.rps=100000",
            "frontend.namespaceRPS=100000",
            "history.rps=100000",
            "matching.rps=100000",
            "frontend.persistenceMaxQPS=100000",
            "history.persistenceMaxQPS=100000",
            "matching.persistenceMaxQPS=100000");

    enum Style {
        /** Each call's result is stored before the next call, as in Muster. */
        ACTIVITIES("activities"),
        /** Nothing is stored between the create and the end, so a crash in between creates again. */
        LOCAL_ACTIVITIES("local activities");

        final String words;

        Style(String words) {
            this.words = words;
        }
    }

    private final Process server;
    private final WorkflowServiceStubs service;
    private final WorkflowClient client;
    private final WorkerFactory workers;
    private final ExecutorService starters = Executors.newFixedThreadPool(STARTERS);

    /** Starting all at once would overflow the workers' slots, and so lose the eager dispatch. */
    private final Semaphore slots = new Semaphore(IN_FLIGHT);

    TemporalPeer(Testbed bed, Style style) throws IOException {
        Nova nova = new Nova(Nova.auth(bed.stack.read("simulator/clouds.yaml"), "sim"));
        int port = LocalStack.freePort();
        server = startServer(port);
        try {
            service = WorkflowServiceStubs.newConnectedServiceStubs(
                    WorkflowServiceStubsOptions.newBuilder()
                            .setTarget("127.0.0.1:" + port)
                            .build(),
                    Duration.ofMinutes(1));
            client = WorkflowClient.newInstance(service);
            workers = WorkerFactory.newInstance(
                    client, WorkerFactoryOptions.newBuilder().build());
            Worker worker = workers.newWorker(
                    QUEUE,
                    WorkerOptions.newBuilder()
                            .setMaxConcurrentWorkflowTaskPollers(16)
                            .build());
            worker.registerWorkflowImplementationFactory(
                    TemporalFlow.Provision.class, () -> TemporalFlow.Machine.in(style, slots::release));
            worker.registerActivitiesImplementations(new TemporalFlow.Activities(nova));
            Stack.soon().ignoreExceptions().untilAsserted(workers::start);
        } catch (RuntimeException e) {
            server.destroy();
            throw e;
        }
    }

    static boolean isInstalled() {
        return Program.find("temporal").isPresent();
    }

    /** The clock stops when the last workflow returns, before the server has stored that. */
    double provision(String fleet, int count) throws InterruptedException {
        Instant start = Instant.now();
        List<CompletableFuture<WorkflowStub>> started = new ArrayList<>();
        for (int number = 1; number <= count; number++) {
            String name = fleet + "-" + number;
            take(1);
            started.add(CompletableFuture.supplyAsync(() -> start(name), starters));
        }
        take(IN_FLIGHT);
        double seconds = Samples.seconds(start, Instant.now());
        slots.release(IN_FLIGHT);
        assertThat(started.get(count - 1).join().getResult(String.class)).isNotEmpty();
        return seconds;
    }

    private void take(int count) throws InterruptedException {
        assertThat(slots.tryAcquire(count, 2, TimeUnit.MINUTES))
                .as("workflows ending")
                .isTrue();
    }

    private WorkflowStub start(String name) {
        WorkflowStub workflow = client.newUntypedWorkflowStub(
                "Provision",
                WorkflowOptions.newBuilder()
                        .setTaskQueue(QUEUE)
                        .setWorkflowId(name)
                        .setDisableEagerExecution(false)
                        .build());
        workflow.start(name);
        return workflow;
    }

    private static Process startServer(int port) throws IOException {
        Path folder = Program.newFolder("temporal");
        List<String> command = new ArrayList<>(List.of(
                "temporal",
                "server",
                "start-dev",
                "--headless",
                "--ip=127.0.0.1",
                "--port=" + port,
                "--log-level=error",
                "--db-filename=" + folder.resolve("temporal.db"),
                "--sqlite-pragma=journal_mode=WAL"));
        TUNING.forEach(setting -> command.add("--dynamic-config-value=" + setting));
        return new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("server.log").toFile())
                .start();
    }

    @Override
    public void close() {
        starters.shutdownNow();
        workers.shutdownNow();
        service.shutdownNow();
        server.destroyForcibly().onExit().join();
    }
}
