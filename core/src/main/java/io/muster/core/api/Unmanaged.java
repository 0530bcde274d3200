package io.muster.core.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An instance that no machine has, and that one could adopt.
 *
 * @param stray whether it has this installation's mark, as after a restore from an older backup
 * @param madeFor of a stray, what the cloud shows of the name of the machine that it was made for
 */
@JsonInclude(JsonInclude.Include.ALWAYS)
public record Unmanaged(
        String id,
        @Nullable String name,
        @Nullable String state,
        boolean stray,
        @Nullable String madeFor) {

    public Unmanaged(String id, @Nullable String name, @Nullable String state, boolean stray) {
        this(id, name, state, stray, stray ? name : null);
    }

    /**
     * All of one account's.
     *
     * @param taken the ids of those that a machine of this or another installation has
     */
    public record Page(String account, List<Unmanaged> instances, List<String> taken) {}
}
