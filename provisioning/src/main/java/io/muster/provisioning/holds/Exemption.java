package io.muster.provisioning.holds;

import io.muster.core.spec.Placement;
import org.jspecify.annotations.Nullable;

/**
 * A machine's permission to try despite its hold. It lasts until the machine succeeds or is suspended again.
 *
 * @param trouble the suspension that it was given for
 * @param trial whether the try is itself the probe. Then no hold stops it, or two holds could pass it back and forth.
 * @param placement one that the cloud's figures say has room
 */
public record Exemption(
        Waitlist from,
        long trouble,
        boolean trial,
        @Nullable Placement placement) {}
