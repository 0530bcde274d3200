package io.muster.core.event;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.muster.core.json.Shared;
import io.muster.core.spec.Placement;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A spec's names, resolved in one cloud and frozen for one attempt.
 *
 * @param identity the endpoint, region and project; "not found" proves nothing under any other
 * @param ids the adapter's other resolved names
 * @param demand how much of each limited resource the instance takes, under the names that quota rules give them
 * @param adopted whether Muster did not make the instance, and so deletes only that and what the cloud deletes with it
 */
public record Launch(
        String identity,
        Placement placement,
        @Nullable String imageId,
        Map<String, String> ids,
        Map<String, Long> demand,
        @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean adopted)
        implements Shared {

    public Launch(
            String identity,
            Placement placement,
            @Nullable String imageId,
            Map<String, String> ids,
            Map<String, Long> demand) {
        this(identity, placement, imageId, ids, demand, false);
    }
}
