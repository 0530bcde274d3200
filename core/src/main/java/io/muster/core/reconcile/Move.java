package io.muster.core.reconcile;

import io.muster.core.event.Membership;
import io.muster.core.event.PoolRule;
import io.muster.core.pool.Template;
import io.muster.core.spec.MachineSpec;
import org.jspecify.annotations.Nullable;

/** One wish of a pool. */
public sealed interface Move {
    /** Has a method for each kind, so that a new kind does not compile until every visitor handles it. */
    interface Visitor<R> {
        R visit(Add move);

        R visit(Remove move);

        R visit(Replace move);

        R visit(Respecify move);
    }

    <R> R accept(Visitor<R> visitor);

    PoolRule rule();

    /** Null for a member that has no name yet. */
    @Nullable
    Member member();

    /** A new member, under the lowest free number. */
    record Add(Template template, PoolRule rule) implements Move {
        @Override
        public @Nullable Member member() {
            return null;
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    record Remove(Member member, PoolRule rule) implements Move {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    /** The member is destroyed, and a new one then gets its name. */
    record Replace(Member member, Template template, PoolRule rule) implements Move {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    /** The member gets another spec. Only the rule {@code HEAL} makes a new instance for a lost one, and even that looks for the old one first. */
    record Respecify(Member member, MachineSpec spec, Membership place, PoolRule rule) implements Move {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }
}
