package io.muster.core.policy;

import io.muster.core.diagnosis.Finding;
import io.muster.core.event.Failure;
import io.muster.core.lifecycle.Machine;
import io.muster.core.spec.Choices;
import io.muster.core.spec.MachineSpec;
import io.muster.core.spec.Placement;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Works out which of a spec's placements a final error rules out. */
final class Blame {
    /** With this many ruled out one by one, the rest go a size at a time, which bounds the tries. */
    private static final int MOST_SINGLY = 32;

    private Blame() {}

    /** A pattern as in {@link Placement#includes}. It has only those parts of which the spec lists several. */
    static Placement of(Machine machine, Failure failure) {
        MachineSpec spec = machine.order().spec();
        Choices choices = machine.choices();
        Placement failed = new Placement(
                ifChosen(choices.sizes(), failure.placement().size()),
                ifChosen(choices.zones(), failure.placement().zone()),
                ifChosen(choices.networks(), failure.placement().network()));
        String message = failure.error().message();
        Placement named = new Placement(
                ifNamed(message, failed.size()), ifNamed(message, failed.zone()), ifNamed(message, failed.network()));
        if (!named.equals(new Placement(null, null, null))) {
            return named;
        }
        // No other zone or network has an image that a lookup did not find, but a size of another architecture may.
        boolean imageNotFound = Finding.NOT_FOUND.code().equals(failure.error().code())
                && ifNamed(message, spec.build().image()) != null;
        boolean bySize = imageNotFound || machine.budget().ruledOut().size() >= MOST_SINGLY;
        return bySize ? new Placement(failed.size(), null, null) : failed;
    }

    private static @Nullable String ifChosen(List<String> listed, @Nullable String value) {
        return listed.size() > 1 ? value : null;
    }

    /** A plain word or number, such as {@code small} or {@code 1}, may be part of the sentence, so it counts only in quotes. */
    private static @Nullable String ifNamed(String message, @Nullable String value) {
        if (value == null) {
            return null;
        }
        String name = Pattern.quote(value);
        String form = value.matches("[A-Za-z ]+|[0-9]+")
                ? "['\"`]" + name + "['\"`]"
                : "(?<![\\w.-])" + name + "(?![\\w-]|\\.\\w)";
        return Pattern.compile(form).matcher(message).find() ? value : null;
    }
}
