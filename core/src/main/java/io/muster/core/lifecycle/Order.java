package io.muster.core.lifecycle;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.muster.core.event.Event;
import io.muster.core.event.Membership;
import io.muster.core.event.Wish;
import io.muster.core.spec.MachineSpec;
import io.muster.core.text.Named;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What is asked of one uid, all its requests taken together.
 *
 * @param at when it was last asked for; {@code giveUpAfter} counts from here
 * @param firstAt when it was first asked for, if that is earlier; read it with {@link #createdAt}
 * @param inPlace as in {@link Wish.ProvisionRequested}
 * @param forget never together with {@code destroy}
 * @param stray the instance that the last retry has named, to be adopted in place of making one
 */
public record Order(
        String uid,
        String installation,
        String fleet,
        int revision,
        MachineSpec spec,
        Instant at,
        boolean destroy,
        @Nullable Instant firstAt,
        @Nullable Instant expiresAt,
        @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean inPlace,
        @Nullable Forget forget,
        @Nullable Membership member,
        @Nullable String stray) {

    public enum Forget implements Named {
        ASKED,
        /** The record goes even if the marks stay on the instance. */
        FORCED
    }

    static Order of(Event event, Wish.ProvisionRequested request) {
        return new Order(
                event.uid(),
                request.installation(),
                request.fleet(),
                request.revision(),
                request.spec(),
                event.at(),
                false,
                null,
                request.expiresAt(),
                request.inPlace(),
                null,
                request.member(),
                null);
    }

    /** Whether it is to be destroyed or forgotten. */
    public boolean ends() {
        return destroy || forget != null;
    }

    /** The pool that it is a member of. A claimed machine has none. */
    public Optional<String> pool() {
        return Optional.ofNullable(member).filter(place -> !place.isClaimed()).map(Membership::pool);
    }

    /** As if this spec had been applied. */
    Order with(MachineSpec other) {
        return new Order(
                uid,
                installation,
                fleet,
                revision,
                other,
                at,
                destroy,
                firstAt,
                expiresAt,
                true,
                forget,
                member,
                stray);
    }

    /** Release 0.1.0 did not store this, so for a machine that it revised, it is the time of that revision. */
    public Instant createdAt() {
        return requireNonNullElse(firstAt, at);
    }

    Order endedAt(Instant now, @Nullable Forget how) {
        return ended(revision + 1, now, how);
    }

    /** The order with the wish granted, or empty if the wish is not for this uid, is stale, or cannot follow its end. */
    Optional<Order> revisedBy(Event event, Wish wish) {
        return uid.equals(event.uid()) && wish.revision() > revision
                ? wish.accept(new Revision(this, event.at()))
                : Optional.empty();
    }

    private Order ended(int next, Instant now, @Nullable Forget how) {
        return new Order(
                uid, installation, fleet, next, spec, now, how == null, createdAt(), null, inPlace, how, member, null);
    }

    private Order renewed(int next, Instant when, @Nullable Instant expiry) {
        return new Order(
                uid,
                installation,
                fleet,
                next,
                spec,
                when,
                destroy,
                createdAt(),
                expiry,
                inPlace,
                forget,
                member,
                stray);
    }

    private Order retried(Wish.RetryRequested wish, Instant now) {
        return new Order(
                uid,
                installation,
                fleet,
                wish.revision(),
                spec,
                now,
                destroy,
                createdAt(),
                expiresAt,
                inPlace,
                forget,
                member,
                wish.adopt());
    }

    /** What each wish makes of an order. One that sets nothing going leaves {@code at} alone. */
    private record Revision(Order order, Instant now) implements Wish.Visitor<Optional<Order>> {

        @Override
        public Optional<Order> visit(Wish.ProvisionRequested wish) {
            return unlessEnding(new Order(
                    order.uid,
                    order.installation,
                    order.fleet,
                    wish.revision(),
                    wish.spec(),
                    now,
                    false,
                    order.createdAt(),
                    wish.expiresAt(),
                    wish.inPlace(),
                    null,
                    wish.member(),
                    null));
        }

        @Override
        public Optional<Order> visit(Wish.RetryRequested wish) {
            return Optional.of(order.retried(wish, now));
        }

        @Override
        public Optional<Order> visit(Wish.DestroyRequested wish) {
            return order.forget == null ? Optional.of(order.ended(wish.revision(), now, null)) : Optional.empty();
        }

        @Override
        public Optional<Order> visit(Wish.PowerRequested wish) {
            return unlessEnding(order.renewed(wish.revision(), now, order.expiresAt));
        }

        @Override
        public Optional<Order> visit(Wish.ExtendRequested wish) {
            return unlessEnding(order.renewed(wish.revision(), order.at, wish.expiresAt()));
        }

        @Override
        public Optional<Order> visit(Wish.ReadySignalled wish) {
            return unlessEnding(order.renewed(wish.revision(), order.at, order.expiresAt));
        }

        @Override
        public Optional<Order> visit(Wish.ForgetRequested wish) {
            return wish.force()
                    ? Optional.of(order.ended(wish.revision(), now, Forget.FORCED))
                    : unlessEnding(order.ended(wish.revision(), now, Forget.ASKED));
        }

        @Override
        public Optional<Order> visit(Wish.VolumeDestroyRequested wish) {
            return Optional.of(order.renewed(wish.revision(), order.at, order.expiresAt));
        }

        private Optional<Order> unlessEnding(Order revised) {
            return order.ends() ? Optional.empty() : Optional.of(revised);
        }
    }
}
