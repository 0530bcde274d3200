package io.muster.provisioning.cloud;

import io.muster.core.diagnosis.Finding;
import io.muster.core.diagnosis.Operation;
import io.muster.core.spec.MachineSpec;
import java.util.List;

/** What a cloud can do besides, if it has named sizes. One that has none reads {@link Choices#hardware} as it resolves a spec. */
public interface SizeCatalog {

    /** So many sizes are tried at most. */
    int MOST = 8;

    /**
     * The ordinary sizes that have the spec's {@link Choices#hardware} and can boot its image, smallest first. It reads alone, and
     * remembers lookups as {@link Cloud#resolve} does.
     */
    List<String> fitting(MachineSpec spec);

    /** The first few that fit. It throws a {@link CloudException} if none does. */
    default List<String> choose(MachineSpec spec) {
        List<String> sizes = fitting(spec).stream().limit(MOST).toList();
        if (sizes.isEmpty()) {
            throw CloudException.of(
                    Finding.NOT_FOUND,
                    Operation.CREATE,
                    "There is no size with " + spec.choices().hardware() + " that can boot the image.");
        }
        return sizes;
    }
}
