package io.muster.clouds.azure;

import io.muster.core.diagnosis.Operation;
import io.muster.provisioning.cloud.CloudException;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Reads what a VM refers to, whoever made it and in whichever group, unless a list or an earlier read has shown it. It serves one call. */
final class PartReader {
    private final Arm arm;
    private final Operation operation;
    private final Map<String, Resource> listed;
    private final Map<String, Optional<Resource>> known = new HashMap<>();

    PartReader(Arm arm, Operation operation) {
        this(arm, operation, Map.of());
    }

    /** {@code listed} has its ids in lower case. */
    PartReader(Arm arm, Operation operation, Map<String, Resource> listed) {
        this.arm = arm;
        this.operation = operation;
        this.listed = listed;
    }

    void remember(Resource resource) {
        known.put(resource.id().toLowerCase(Locale.ROOT), Optional.of(resource));
    }

    /** Also empty for what another group hides from this identity, since that must not hide every machine of a list. */
    Optional<Resource> read(Part part) {
        return known.computeIfAbsent(part.id().toLowerCase(Locale.ROOT), id -> {
            try {
                return Optional.ofNullable(listed.get(id)).or(() -> part.read(arm, operation));
            } catch (CloudException e) {
                if (Objects.equals(e.error().status(), 403) && !part.isInGroupOf(arm.account())) {
                    return Optional.empty();
                }
                throw e;
            }
        });
    }
}
