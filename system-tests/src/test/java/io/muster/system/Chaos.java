package io.muster.system;

import static io.muster.system.Stack.soon;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Kills, stops and freezes the processes of a stack with two replicas, in an order that follows from a seed. */
final class Chaos implements AutoCloseable {
    private static final List<String> SERVICES = Stream.of(Service.values())
            .flatMap(service -> Stream.of(service.module(), service.module() + "-2"))
            .sorted()
            .toList();

    static final List<String> PROCESSES =
            Stream.concat(SERVICES.stream(), Stream.of("kafka", "postgres")).toList();

    private final Stack stack;
    private final Random random;
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    private final Map<String, Future<?>> thaws = new HashMap<>();
    private final long start = System.nanoTime();

    enum Signal {
        KILL,
        STOP,
        TERM
    }

    record Blow(String process, Signal signal) {
        /** Whether a cloud call in flight is at stake. */
        boolean hitsCalls() {
            return process.startsWith("provisioner") || !SERVICES.contains(process);
        }
    }

    Chaos(Stack stack, long seed) {
        this.stack = stack;
        random = new Random(seed);
    }

    /** Each of the signals for each of the processes, shuffled. */
    List<Blow> plan(List<String> processes, Signal... signals) {
        List<Blow> blows = new ArrayList<>();
        processes.forEach(process -> Stream.of(signals).forEach(signal -> blows.add(new Blow(process, signal))));
        Collections.shuffle(blows, random);
        return blows;
    }

    /** Waits until the process is at work again after its last blow. Others may still be down. */
    void awaitRecovery(String process) {
        Future<?> thaw = thaws.remove(process);
        if (thaw != null) {
            assertThat(thaw).succeedsWithin(Duration.ofMinutes(1));
        }
        if (SERVICES.contains(process)) {
            soon().alias(process + " is ready")
                    .until(() -> Stack.callAt(url(process) + "/q/health/ready", "GET", "")
                                    .status()
                            == 200);
        }
    }

    /** Strikes within the next half second. A frozen process wakes by itself, after 2 to 15 seconds. */
    void strike(Blow blow) {
        Future<?> struck = timer.schedule(() -> send(blow), random.nextInt(500), TimeUnit.MILLISECONDS);
        assertThat(struck).succeedsWithin(Duration.ofMinutes(3));
        if (blow.signal() == Signal.STOP) {
            thaws.put(
                    blow.process(),
                    timer.schedule(
                            () -> stack.processes().thaw(blow.process()), random.nextInt(2, 16), TimeUnit.SECONDS));
        }
    }

    String url(String process) {
        Service service = Stream.of(Service.values())
                .filter(each -> process.startsWith(each.module()))
                .findFirst()
                .orElseThrow();
        return process.equals(service.module()) ? service.url(stack) : service.secondUrl(stack);
    }

    void note(String what) {
        System.out.printf(
                "%4d s  %s%n", Duration.ofNanos(System.nanoTime() - start).toSeconds(), what);
    }

    private void send(Blow blow) {
        note(blow.signal() + " " + blow.process());
        if (blow.signal() == Signal.STOP) {
            stack.processes().freeze(blow.process());
        } else {
            stack.processes()
                    .restart(
                            blow.process(),
                            () -> stack.processes()
                                    .signal(blow.process(), blow.signal().name()));
        }
    }

    /** Leaves nothing frozen. */
    @Override
    public void close() {
        timer.shutdown();
        assertThat(thaws.values()).allSatisfy(thaw -> assertThat(thaw).succeedsWithin(Duration.ofMinutes(1)));
    }
}
