package io.muster.clouds.aws;

import io.muster.clouds.common.calls.CallGuard;
import io.muster.core.diagnosis.Finding;
import io.muster.core.diagnosis.Operation;
import io.muster.provisioning.cloud.CloudException;
import io.muster.provisioning.cloud.Permit;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.awscore.AwsRequestOverrideConfiguration;
import software.amazon.awssdk.services.ec2.Ec2Client;
import software.amazon.awssdk.services.ec2.model.Filter;
import software.amazon.awssdk.services.iam.IamClient;
import software.amazon.awssdk.services.ssm.SsmClient;
import software.amazon.awssdk.services.ssm.model.Parameter;

/** Sends one account's requests to EC2. */
final class Api implements AutoCloseable {
    static final int PAGE_SIZE = 1000;

    private static final int MOST_PAGES = 10_000;

    /** Makes a request, which must carry {@code signed} as its override configuration. */
    interface Send<T> {
        T send(Ec2Client ec2, AwsRequestOverrideConfiguration signed);
    }

    private final String place;
    private final Clients clients;
    private final CallGuard guard;
    private final Sessions sessions;

    Api(AwsConnector account, Permit permit) {

        clients = new Clients(account);
        place = account.endpoints().namingEc2() + " region " + account.region();
        guard = new CallGuard(account.calls(), permit);
        sessions = new Sessions(account, clients.sts, guard);
    }

    static Filter filter(String name, Collection<String> values) {
        return Filter.builder().name(name).values(values).build();
    }

    static Filter filter(String name, String value) {
        return filter(name, List.of(value));
    }

    /** It names no key or role, since those change while the instances stay. */
    String identity() {
        return place + " account " + sessions.current().accountId();
    }

    AwsCredentials keys() {
        return sessions.current().keys();
    }

    void distrustSession(Instant failedAt) {
        sessions.distrust(session -> session.openedAt().isBefore(failedAt));
    }

    /** A request that is refused for its keys has done nothing, and is sent once more if there are newer keys. */
    <T> T send(SdkCall call, Send<T> request) {
        Sessions.Session session = sessions.current();
        try {
            return send(call, session, request);
        } catch (CloudException e) {
            if (!Sessions.isAboutKeys(e.error()) || !sessions.canRenew()) {
                throw e;
            }
        }
        sessions.distrust(session::equals);
        Sessions.Session renewed = sessions.current();
        try {
            return send(call, renewed, request);
        } catch (CloudException e) {
            if (Sessions.isAboutKeys(e.error())) {
                sessions.rememberRefusal(e);
            }
            throw e;
        }
    }

    /** For a write that has nothing to do if its resource is gone, which EC2 says with this code. */
    <T> void sendUnlessGone(SdkCall call, String goneCode, Send<T> request) {
        try {
            send(call, request);
        } catch (CloudException e) {
            if (!goneCode.equals(e.error().code())) {
                throw e;
            }
        }
    }

    boolean hasInstanceProfile(String name) {
        try (IamClient iam = clients.iam()) {
            SdkCall.read(Operation.CREATE, "GetInstanceProfile")
                    .send(
                            guard,
                            sessions.current().keys(),
                            signed -> iam.getInstanceProfile(request ->
                                    request.overrideConfiguration(signed).instanceProfileName(name)));
            return true;
        } catch (CloudException e) {
            if ("NoSuchEntity".equals(e.error().code())) {
                return false;
            }
            // An endpoint that serves EC2 alone calls the request invalid, which says nothing about the profile.
            throw Objects.equals(e.error().status(), 400)
                    ? CloudException.of(
                            Finding.MALFORMED_REPLY,
                            Operation.CREATE,
                            "GetInstanceProfile answered with " + e.error().message())
                    : e;
        }
    }

    /** The value of one of Systems Manager's parameters. */
    Optional<String> parameter(String name) {
        SdkCall call = SdkCall.read(Operation.CREATE, "GetParameter");
        try (SsmClient ssm = clients.ssm()) {
            Parameter found = call.send(
                            guard,
                            sessions.current().keys(),
                            signed -> ssm.getParameter(request ->
                                    request.overrideConfiguration(signed).name(name)))
                    .parameter();
            if (found == null || found.value() == null) {
                throw call.malformed("no parameter");
            }
            return Optional.of(found.value());
        } catch (CloudException e) {
            if (String.valueOf(e.error().code()).matches("Parameter(Version)?NotFound")) {
                return Optional.empty();
            }
            throw e;
        }
    }

    /** The items of every page. An empty page need not be the last. */
    <P, T> List<T> pages(
            SdkCall call,
            Function<@Nullable String, Send<P>> page,
            Function<P, @Nullable String> next,
            Function<P, List<T>> items) {
        List<T> all = new ArrayList<>();
        Set<String> followed = new HashSet<>();
        String token = null;
        do {
            P reply = send(call, page.apply(token));
            all.addAll(items.apply(reply));
            token = next.apply(reply);
            if (token != null && (!followed.add(token) || followed.size() == MOST_PAGES)) {
                throw call.malformed("pages that do not end");
            }
        } while (token != null && !token.isEmpty());
        return all;
    }

    @Override
    public void close() {
        sessions.close();
        clients.close();
    }

    private <T> T send(SdkCall call, Sessions.Session session, Send<T> request) {
        return call.send(guard, session.keys(), signed -> request.send(clients.ec2, signed));
    }
}
