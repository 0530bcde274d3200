package io.muster.clouds.azure;

import io.muster.clouds.common.calls.Call;
import io.muster.clouds.common.calls.HttpCalls;
import io.muster.clouds.common.calls.Reply;
import io.muster.clouds.common.calls.Url;
import io.muster.core.diagnosis.CloudError;
import io.muster.core.diagnosis.Operation;
import io.muster.provisioning.cloud.CloudException;
import io.muster.provisioning.cloud.Permit;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Calls Resource Manager. The token goes to the account's endpoint, and nowhere that a reply might point to. */
final class Arm implements AutoCloseable {
    static final String COMPUTE = "2025-04-01";
    static final String NETWORK = "2025-05-01";

    private static final int MAX_PAGES = 2000;
    /** A subscription that is not found may only be hidden from this identity, so that proves nothing. */
    private static final Pattern ABSENT = Pattern.compile("(?!Subscription)\\w*NotFound");

    /** One page of a list. */
    interface Page<T> {
        List<T> value();

        @Nullable
        String nextLink();
    }

    private final AzureConnector account;
    private final HttpCalls http;
    private final Tokens tokens;

    Arm(AzureConnector account, Permit permit) {
        this.account = account;
        http = new HttpCalls(account.calls(), permit, Refusals::read);
        tokens = new Tokens(account, http);
    }

    AzureConnector account() {
        return account;
    }

    Tokens tokens() {
        return tokens;
    }

    Url url(String id, String version) {
        return account.endpoint().path(id.substring(1).split("/", -1)).query("api-version", version);
    }

    /** A 401 comes before anything is done, so even a write can be sent again with a new token. */
    Reply send(Call call) {
        Tokens.Token first = tokens.current();
        try {
            return send(call, first);
        } catch (CloudException e) {
            if (!isUnauthorized(e)) {
                throw e;
            }
        }
        tokens.distrust(first::equals);
        Tokens.Token second = tokens.current();
        try {
            return send(call, second);
        } catch (CloudException e) {
            if (isUnauthorized(e)) {
                tokens.rememberRefusal(e);
            }
            throw e;
        }
    }

    /** For a signed link, which is on another host. */
    Reply sendWithoutToken(Call call) {
        return http.send(call);
    }

    /** Empty only if Azure itself says that there is no such thing. */
    <T> Optional<T> find(Operation operation, Url url, Class<T> type) {
        return unlessAbsent(() -> send(Call.of(operation, "GET", url)).json(type));
    }

    /** Every page. A resource group that is gone holds nothing. */
    <T> List<T> list(Operation operation, Url url, Class<? extends Page<T>> type) {
        Optional<Reply> first = unlessAbsent(() -> send(Call.of(operation, "GET", url)));
        if (first.isEmpty()) {
            return List.of();
        }
        List<T> all = new ArrayList<>();
        Reply reply = first.get();
        for (int pages = 0; pages < MAX_PAGES; pages++) {
            Page<T> page = reply.json(type);
            all.addAll(page.value());
            String link = page.nextLink();
            if (link == null || link.isEmpty()) {
                return all;
            }
            Optional<Url> next = account.endpoint().follow(link);
            if (next.isEmpty()) {
                throw reply.malformed("a nextLink that leads away from " + account.endpoint());
            }
            reply = send(Call.of(operation, "GET", next.get()));
        }
        throw reply.malformed("more than " + MAX_PAGES + " pages");
    }

    @Override
    public void close() {
        http.close();
    }

    private Reply send(Call call, Tokens.Token token) {
        String secret = token.value().value();
        return http.send(call.withHeader("Authorization", "Bearer " + secret).concealing(secret));
    }

    private static <T> Optional<T> unlessAbsent(Supplier<T> read) {
        try {
            return Optional.of(read.get());
        } catch (CloudException e) {
            CloudError error = e.error();
            if (Objects.equals(error.status(), 404)
                    && error.code() != null
                    && ABSENT.matcher(error.code()).matches()
                    && error.operation() != Operation.AUTHENTICATE) {
                return Optional.empty();
            }
            throw e;
        }
    }

    private static boolean isUnauthorized(CloudException failure) {
        return Objects.equals(failure.error().status(), 401);
    }
}
