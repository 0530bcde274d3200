package io.muster.request.rest;

import static java.util.Objects.requireNonNullElse;
import static java.util.Objects.requireNonNullElseGet;

import io.muster.core.api.Problem;
import io.muster.core.files.Documents;
import io.muster.core.files.Fields;
import io.muster.core.files.Node;
import io.muster.core.json.Json;
import io.muster.core.spec.Request;
import io.muster.core.spec.RequestReader;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Bounds the memory of all the requests that are being read and obeyed together. Parsed, a body takes some forty times
 * its size, and a few lines with a {@code count} can stand for megabytes of events.
 */
@Singleton
class MemoryLimiter {
    private static final int SMALL_BYTES = 64 * 1024;
    private static final int KIB_OF_SPECS = 32 * 1024;
    /** What a machine's event and journal take besides its spec. */
    private static final int BYTES_A_MACHINE = 1024;

    private static final Duration TURN_WAIT = Duration.ofSeconds(30);

    /** Small bodies have parsers of their own, so that they never wait behind large ones. */
    private final Semaphore smallParsers = new Semaphore(4, true);

    private final Semaphore largeParsers = new Semaphore(2, true);
    private final Semaphore specs = new Semaphore(KIB_OF_SPECS, true);

    /** What is kept of a body once its parsed form is dropped. */
    record Submission(Request.Apply request, @Nullable String requestId, Set<String> fleets) {}

    /** Runs {@code parsing} once it is the body's turn. */
    <T> T parse(byte[] body, Supplier<T> parsing) {
        Semaphore parsers = body.length <= SMALL_BYTES ? smallParsers : largeParsers;
        await(parsers, 1);
        try {
            return parsing.get();
        } finally {
            parsers.release();
        }
    }

    /** An empty body is read as one without keys. A key that {@code reader} does not ask for is refused. */
    Request readCommand(byte @Nullable [] body, Function<Fields, Request> reader) {
        byte[] bytes = requireNonNullElse(body, new byte[0]);
        return parse(bytes, () -> Documents.read(bytes, reader));
    }

    /** Reads a fleet, and runs {@code use} once there is room for its machines. */
    <T> T withFleet(byte[] body, Function<List<Node>, Request.Apply> reader, Function<Submission, T> use) {
        Supplier<Submission> reading = () -> parse(body, () -> {
            List<Node> documents = Documents.parse(body);
            return new Submission(
                    reader.apply(documents),
                    RequestReader.requestId(documents).orElse(null),
                    RequestReader.fleets(documents));
        });
        Admission first = admit(reading.get());
        // A request that must wait keeps only its body meanwhile, and is read again.
        if (first.submission() == null) {
            await(specs, first.kib());
        }
        try {
            return use.apply(requireNonNullElseGet(first.submission(), reading));
        } finally {
            specs.release(first.kib());
        }
    }

    /** Without the {@code submission} if there is no room for it yet. */
    private record Admission(int kib, @Nullable Submission submission) {}

    private Admission admit(Submission submission) {
        long bytes = submission.request().machines().stream()
                .mapToLong(
                        machine -> BYTES_A_MACHINE + Json.write(machine.spec()).length())
                .sum();
        // An apply locks the name of each member, and leaves making them to the pool's worker.
        bytes += submission.request().pools().stream()
                .mapToLong(pool -> (long) BYTES_A_MACHINE * requireNonNullElse(pool.count(), 0)
                        + Json.write(pool.spec()).length())
                .sum();
        int kib = bytes <= SMALL_BYTES ? 0 : (int) Math.min(bytes / 1024, KIB_OF_SPECS);
        return new Admission(kib, kib == 0 || acquire(specs, kib, Duration.ZERO) ? submission : null);
    }

    private static void await(Semaphore room, int permits) {
        if (!acquire(room, permits, TURN_WAIT)) {
            throw Problem.Kind.UNAVAILABLE.exception(
                    "Too many other requests are being read. Nothing was changed; try again.");
        }
    }

    private static boolean acquire(Semaphore room, int permits, Duration atMost) {
        try {
            return room.tryAcquire(permits, atMost.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }
}
