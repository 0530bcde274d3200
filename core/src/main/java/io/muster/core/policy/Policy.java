package io.muster.core.policy;

import static java.util.Objects.requireNonNull;

import io.muster.core.diagnosis.Category;
import io.muster.core.text.Documents;
import io.muster.core.text.Fields;
import io.muster.core.text.Mistakes;
import java.util.EnumMap;
import java.util.Map;

/** The allowance of each category. */
public final class Policy {
    private final Map<Category, Allowance> allowances = new EnumMap<>(Category.class);

    private Policy(Fields file) {
        for (Category category : Category.values()) {
            allowances.put(category, Allowance.read(file.child(category.id()), file.child("defaults")));
        }
        file.refuseUnknownKeys();
    }

    public static Policy defaults() {
        Mistakes mistakes = new Mistakes();
        Policy policy = new Policy(Documents.single(Documents.resource(Policy.class, "policy.yaml"), mistakes));
        mistakes.throwIfAny();
        return policy;
    }

    Allowance of(Category category) {
        return requireNonNull(allowances.get(category));
    }
}
