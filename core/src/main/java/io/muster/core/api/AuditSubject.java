package io.muster.core.api;

import io.muster.core.spec.PoolNames;
import io.muster.core.spec.Request;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the audit calls a request, and what the request names. */
public record AuditSubject(String action, List<Target> targets) {
    private static final String ACCOUNT_PREFIX = "/accounts/";

    /**
     * One thing that it names.
     *
     * @param key the name of its journal; null for a whole fleet
     * @param fleet null if the request does not say
     */
    public record Target(@Nullable String key, @Nullable String fleet) {
        public Optional<String> name() {
            return Optional.ofNullable(key)
                    .map(own -> PoolNames.withoutKey(
                            own.startsWith(ACCOUNT_PREFIX) ? own.substring(ACCOUNT_PREFIX.length()) : own));
        }
    }

    /** Its key is that of no journal, so it is in no fleet. */
    public static AuditSubject ofAccount(String action, String name) {
        return ofMachine(action, ACCOUNT_PREFIX + name);
    }

    public static AuditSubject ofMachine(String action, String name) {
        return new AuditSubject(action, List.of(new Target(name, null)));
    }

    public static AuditSubject ofPool(String action, String name) {
        return ofMachine(action, PoolNames.key(name));
    }

    public static AuditSubject of(Request request) {
        return request.accept(new Request.Visitor<AuditSubject>() {
            @Override
            public AuditSubject visit(Request.Apply apply) {
                return new AuditSubject(
                        "apply",
                        Stream.of(
                                        apply.machines().stream()
                                                .map(machine -> new Target(machine.name(), machine.fleet())),
                                        apply.pools().stream()
                                                .map(pool -> new Target(PoolNames.key(pool.name()), pool.fleet())),
                                        apply.prune().stream().map(fleet -> new Target(null, fleet)))
                                .flatMap(targets -> targets)
                                .toList());
            }

            @Override
            public AuditSubject visit(Request.Retry request) {
                return ofMachine("retry", request.name());
            }

            @Override
            public AuditSubject visit(Request.Destroy request) {
                return ofMachine("destroy", request.name());
            }

            @Override
            public AuditSubject visit(Request.DestroyFleet request) {
                return new AuditSubject("destroy", List.of(new Target(null, request.fleet())));
            }

            @Override
            public AuditSubject visit(Request.Power request) {
                return ofMachine(request.action().id(), request.name());
            }

            @Override
            public AuditSubject visit(Request.Extend request) {
                return ofMachine("extend", request.name());
            }

            @Override
            public AuditSubject visit(Request.Ready request) {
                return ofMachine("ready", request.name());
            }

            @Override
            public AuditSubject visit(Request.Forget request) {
                return ofMachine("forget", request.name());
            }

            @Override
            public AuditSubject visit(Request.DestroyVolume request) {
                return ofMachine("destroy-volume", request.name());
            }

            @Override
            public AuditSubject visit(Request.Scale request) {
                return ofPool("scale", request.pool());
            }

            @Override
            public AuditSubject visit(Request.Rollout request) {
                return ofPool("rollout-" + request.action().id(), request.pool());
            }

            @Override
            public AuditSubject visit(Request.Claim request) {
                return ofPool("claim", request.pool());
            }

            @Override
            public AuditSubject visit(Request.DestroyPool request) {
                return ofPool("destroy-pool", request.pool());
            }
        });
    }
}
