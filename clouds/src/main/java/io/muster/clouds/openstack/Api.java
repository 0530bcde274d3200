package io.muster.clouds.openstack;

import io.muster.clouds.common.calls.Call;
import io.muster.clouds.common.calls.HttpCalls;
import io.muster.clouds.common.calls.Reply;
import io.muster.clouds.common.calls.Url;
import io.muster.core.diagnosis.CloudError;
import io.muster.core.diagnosis.Finding;
import io.muster.core.diagnosis.Operation;
import io.muster.core.text.Texts;
import io.muster.provisioning.cloud.CloudException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Calls to one service, with the account's token. */
final class Api {

    interface Item {
        String id();
    }

    interface Page<T extends Item> {
        List<T> items();

        boolean hasNext();
    }

    /** Only its presence counts. Its address is never called, since it may name another host. */
    record Link(String rel) {
        static boolean leadsOn(@Nullable List<Link> links) {
            return links != null && links.stream().anyMatch(link -> link.rel().equals("next"));
        }
    }

    private final Service service;
    private final Keystone keystone;
    private final HttpCalls http;
    private final UnaryOperator<Call> dressing;

    Api(Service service, Keystone keystone, HttpCalls http) {
        this(service, keystone, http, UnaryOperator.identity());
    }

    private Api(Service service, Keystone keystone, HttpCalls http, UnaryOperator<Call> dressing) {
        this.service = service;
        this.keystone = keystone;
        this.http = http;
        this.dressing = dressing;
    }

    /** The same service, with something added to every call. */
    Api dressedBy(UnaryOperator<Call> addition) {
        return new Api(service, keystone, http, addition);
    }

    boolean exists() {
        return keystone.session().roots().containsKey(service);
    }

    String projectId() {
        return keystone.session().projectId();
    }

    Url url(Operation operation, String... path) {
        Session session = keystone.session();
        Url root = session.roots().get(service);
        if (root == null) {
            throw CloudException.of(
                    Finding.UNSUPPORTED,
                    operation,
                    "The catalog has no " + service.types().get(0) + " service in region "
                            + Texts.quoted(session.region()));
        }
        return root.path(path);
    }

    <T> T get(Operation operation, Url url, Class<T> type) {
        return send(Call.of(operation, "GET", url)).json(type);
    }

    <T> Optional<T> find(Operation operation, Url url, Class<T> type) {
        return sendUnlessAbsent(Call.of(operation, "GET", url)).map(reply -> reply.json(type));
    }

    /** Empty if the cloud lacks the call, or its policy keeps the answer from us. */
    <T> Optional<T> getIfOffered(Operation operation, Url url, Class<T> type) {
        try {
            return Optional.of(get(operation, url, type));
        } catch (CloudException e) {
            Integer status = e.error().status();
            if (status != null && (status == 403 || status == 404) && e.error().operation() != Operation.AUTHENTICATE) {
                return Optional.empty();
            }
            throw e;
        }
    }

    Reply post(Operation operation, Url url, Object body) {
        return send(Call.of(operation, "POST", url).withJson(body));
    }

    /** What is already gone is no error. */
    void delete(Operation operation, Url url) {
        sendUnlessAbsent(Call.of(operation, "DELETE", url));
    }

    /** Empty if the service itself answers 404. That of a proxy, or of a login on the way, proves nothing. */
    Optional<Reply> sendUnlessAbsent(Call call) {
        try {
            return Optional.of(send(call));
        } catch (CloudException e) {
            CloudError error = e.error();
            if (Objects.equals(error.status(), 404)
                    && error.operation() != Operation.AUTHENTICATE
                    && !Finding.MALFORMED_REPLY.code().equals(error.code())) {
                return Optional.empty();
            }
            throw e;
        }
    }

    /** A 401 comes before the service acts, so even a write can then be sent again, once, with a new token. */
    Reply send(Call plain) {
        Call call = dressing.apply(plain);
        Session session = keystone.session();
        try {
            return send(call, session);
        } catch (CloudException e) {
            if (!isUnauthorized(e)) {
                throw e;
            }
        }
        keystone.distrust(session::equals);
        Session renewed = keystone.session();
        try {
            return send(call, renewed);
        } catch (CloudException e) {
            if (isUnauthorized(e)) {
                keystone.rememberRefusal(e);
            }
            throw e;
        }
    }

    /** Every page of a list. */
    <T extends Item> List<T> all(Operation operation, Url url, Class<? extends Page<T>> type) {
        Map<String, T> items = new LinkedHashMap<>();
        for (Pager<T> pages = new Pager<>(this, operation, url, type); pages.hasNext(); ) {
            pages.next().forEach(item -> items.put(item.id(), item));
        }
        return List.copyOf(items.values());
    }

    private Reply send(Call call, Session session) {
        String token = session.token().value();
        return http.send(call.withHeader("X-Auth-Token", token).concealing(token));
    }

    private static boolean isUnauthorized(CloudException failure) {
        return Objects.equals(failure.error().status(), 401);
    }
}
