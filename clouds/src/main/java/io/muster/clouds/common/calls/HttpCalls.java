package io.muster.clouds.common.calls;

import io.muster.core.diagnosis.CloudError;
import io.muster.core.diagnosis.Finding;
import io.muster.core.event.Outcome;
import io.muster.provisioning.cloud.CloudException;
import io.muster.provisioning.cloud.Permit;
import io.muster.provisioning.cloud.Scrubber;
import java.time.InstantSource;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One account's HTTP client. Inside Quarkus, all accounts' clients share its Vert.x. */
public final class HttpCalls implements AutoCloseable {

    private static final int MAX_ERROR_CHARACTERS = 256 * 1024;

    private final InstantSource clock;
    private final Refusal.Reader refusals;
    private final CallGuard guard;
    private final ClientPool clients;

    public HttpCalls(CallSettings settings, Permit permit, Refusal.Reader refusals) {
        this.refusals = refusals;
        clock = settings.clock();
        guard = new CallGuard(settings, permit);
        clients = new ClientPool(settings);
    }

    /**
     * Sends the call, and returns its reply if that is a success.
     *
     * @throws CloudException with outcome {@code none} only for a read, or a write that was never sent or got a 4xx
     */
    public Reply send(Call call) {
        return send(call, UnaryOperator.identity());
    }

    /** Has {@code signer} complete the call just before each try, for a signature that is good only once. */
    public Reply send(Call call, UnaryOperator<Call> signer) {
        return send(call, signer, null);
    }

    /** For a list without pages, which can be far larger than a reply may be. Only what the records keep counts. */
    public <T> List<T> list(Call call, UnaryOperator<Call> signer, Class<T[]> type) {
        return List.of(send(call, signer, type.componentType()).json(type));
    }

    private Reply send(Call call, UnaryOperator<Call> signer, @Nullable Class<?> rowType) {
        Supplier<Reply> request = () -> {
            Call signed = signer.apply(call);
            return successful(signed, clients.run(new Exchange(signed, rowType)));
        };
        return call.reads() ? guard.read(call.errand(), request) : guard.write(call.errand(), request);
    }

    @Override
    public void close() {
        clients.close();
    }

    private Reply successful(Call call, Reply reply) {
        int family = reply.status() / 100;
        // A part of a file can start with any character, and is no proxy's page.
        if (family == 2 && (reply.status() == 206 || !reply.isMarkup())) {
            return reply;
        }
        if (family < 4) {
            throw reply.malformed(family == 3 ? "a redirect, which Muster does not follow" : "an HTML page");
        }
        Refusal refusal = refusals.read(reply).orElseGet(() -> foreign(call, reply));
        List<CloudError.Detail> details = refusal.causes().stream()
                .map(cause -> new CloudError.Detail(cause.code(), scrubbed(call, cause.message())))
                .toList();
        CloudError error = new CloudError(
                call.operation(),
                reply.status(),
                refusal.code(),
                scrubbed(call, refusal.message()),
                details,
                reply.retryAfter(clock.instant()),
                reply.requestId());
        throw new CloudException(error, family == 4 ? Outcome.NONE : call.outcomeInDoubt());
    }

    private static Refusal foreign(Call call, Reply reply) {
        String words = scrubbed(call, reply.text());
        return new Refusal(
                reply.status() == 404 ? Finding.MALFORMED_REPLY.code() : null,
                call + " answered " + reply.status() + (words.isBlank() ? "" : ": " + Refusal.withoutMarkup(words)));
    }

    private static String scrubbed(Call call, String text) {
        return Scrubber.scrub(text.substring(0, Math.min(text.length(), MAX_ERROR_CHARACTERS)), call.secrets());
    }
}
