package io.muster.core.policy;

import static java.util.Objects.requireNonNull;

import io.muster.core.diagnosis.Category;
import io.muster.core.diagnosis.Diagnosis;
import io.muster.core.diagnosis.Operation;
import io.muster.core.files.Documents;
import io.muster.core.files.Fields;
import io.muster.core.text.Named;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The retry policy of each category and each doubt, for all accounts and for those that have their own. */
public final class Policy {
    private final Map<Named, RetryPolicy> common;
    private final Map<String, Map<Named, RetryPolicy>> byAccount;

    private Policy(Map<Named, RetryPolicy> common, Map<String, Map<Named, RetryPolicy>> byAccount) {
        this.common = common;
        this.byAccount = byAccount;
    }

    public static Policy defaults() {
        return Documents.read(
                Documents.resource(Policy.class, "policy.yaml"),
                file -> new Policy(overlaid(Map.of(), file), Map.of()));
    }

    /** The defaults under the {@code policy} and {@code accounts} of an operator's file, whose mistakes are noted there. */
    static Policy read(Fields file) {
        Map<Named, RetryPolicy> common = overlaid(defaults().common, file.child("policy"));
        Fields accounts = file.child("accounts");
        Map<String, Map<Named, RetryPolicy>> byAccount = new HashMap<>();
        accounts.keys().forEach(account -> byAccount.put(account, overlaid(common, accounts.child(account))));
        return new Policy(common, byAccount);
    }

    /** What would become of a machine that keeps meeting this error, in a sentence. */
    public String describe(@Nullable String account, Diagnosis diagnosis, Operation operation) {
        return new PolicyDescription(diagnosis, operation, of(account, diagnosis.category()), of(account, Doubt.WEAK))
                .describe();
    }

    public RetryPolicy of(@Nullable String account, Named section) {
        return requireNonNull((account == null ? common : byAccount.getOrDefault(account, common)).get(section));
    }

    /** A section's {@code defaults} take no budget, which would have invalid requests retried and throttling run out. */
    private static Map<Named, RetryPolicy> overlaid(Map<Named, RetryPolicy> base, Fields section) {
        Fields defaults = section.child("defaults");
        Map<Named, RetryPolicy> policies = new HashMap<>();
        for (Named category : Stream.<Named>concat(Stream.of(Category.values()), Stream.of(Doubt.values()))
                .toList()) {
            Fields own = section.child(category.id());
            RetryPolicy inherited = base.getOrDefault(category, RetryPolicy.BLANK);
            policies.put(category, inherited.withTimes(defaults).withTimes(own).withBudget(own));
            own.refuseUnknownKeys();
        }
        defaults.refuseUnknownKeys();
        section.refuseUnknownKeys();
        return policies;
    }
}
