package io.muster.core.lifecycle;

import static java.util.Objects.requireNonNullElse;

import io.muster.core.event.Instance;
import io.muster.core.event.Traits;
import io.muster.core.spec.Hardware;
import io.muster.core.spec.MachineSpec;
import io.muster.core.spec.SpecKeys;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Compares an instance with a spec. */
final class OutdatedKeys {

    /** No cloud shows these, so an adopted instance is taken to have those that it was adopted with. */
    private static final Set<String> UNREADABLE = Set.of("diskType", "userData", "expand");

    private OutdatedKeys() {}

    static List<String> of(Attempt attempt, MachineSpec wanted) {
        Set<String> keys = new LinkedHashSet<>();
        MachineSpec former = attempt.formerSpec();
        if (former != null && !former.account().equals(wanted.account())) {
            keys.add("account");
        }
        if (wanted.adopt() != null && namesAnother(attempt, wanted)) {
            keys.add("adopt");
        }
        Traits traits = attempt.traits();
        if (traits != null) {
            keys.addAll(traits.keysUnmetBy(wanted, attempt.placement().zone()));
            SpecKeys.fixedAndChanged(requireNonNullElse(former, wanted).build(), wanted.build()).stream()
                    .filter(key -> UNREADABLE.contains(key)
                            || key.equals(wanted.cloud().id()))
                    .forEachOrdered(keys::add);
        } else if (former != null) {
            keys.addAll(sinceMade(attempt, former, wanted));
        }
        if (attempt.attached().stream().anyMatch(name -> wanted.keptVolume(name).isEmpty())) {
            keys.add("volumes");
        }
        return List.copyOf(keys);
    }

    /** A spec may spell the id in another way than the cloud does. */
    private static boolean namesAnother(Attempt attempt, MachineSpec wanted) {
        MachineSpec former = requireNonNullElse(attempt.formerSpec(), wanted);
        Instance instance = attempt.instance();
        return !Objects.equals(former.adopt(), wanted.adopt())
                && (instance == null || !instance.id().equals(wanted.adopt()));
    }

    private static List<String> sinceMade(Attempt attempt, MachineSpec former, MachineSpec wanted) {
        List<String> keys = new ArrayList<>();
        String image = wanted.build().image();
        if (image != null
                && !image.equals(former.build().image())
                && !image.equals(attempt.launch().imageId())) {
            keys.add("image");
        }
        Hardware hardware = wanted.choices().hardware();
        if (hardware != null && !hardware.equals(former.choices().hardware())) {
            keys.add("size");
        }
        keys.addAll(wanted.choices().keysExcluding(attempt.placement()));
        keys.addAll(SpecKeys.fixedAndChanged(former.build(), wanted.build()));
        return keys;
    }
}
