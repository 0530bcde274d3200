package io.muster.core.plan;

import io.muster.core.api.Unmanaged;
import io.muster.core.diagnosis.CloudError;
import io.muster.core.event.Traits;
import io.muster.core.event.Warning;
import io.muster.core.spec.Placement;
import io.muster.core.spec.Secret;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a provisioner found out about a {@link Question}. What it does not mention was not looked at.
 *
 * @param last false for the receipt, which says only that a provisioner is at work
 * @param failure why something was not looked at; without one, time ran out
 * @param headroom how much more of each resource the account may use, or null if that could not be read
 * @param instances by the machine's name
 * @param console sealed, since a guest may print secrets there
 */
public record Answer(
        String id,
        boolean last,
        @Nullable CloudError failure,
        List<Result> results,
        @Nullable Map<String, Long> headroom,
        Map<String, Check> instances,
        @Nullable Secret console,
        Unmanaged.@Nullable Page unmanaged) {

    public Answer(
            String id,
            boolean last,
            @Nullable CloudError failure,
            List<Result> results,
            @Nullable Map<String, Long> headroom,
            Map<String, Check> instances) {
        this(id, last, failure, results, headroom, instances, null, null);
    }

    /**
     * What came of the lookup at this index: an error, or else the rest.
     *
     * @param nodes in a cloud of named nodes, the free ones that fit
     * @param others what checking each name by itself found besides; see {@code Cloud.nameChecks}
     * @param placement where the lookup left the size open, or adopts an instance
     * @param traits of the instance to adopt
     */
    public record Result(
            int lookup,
            @Nullable CloudError error,
            @Nullable String imageId,
            Map<String, Long> demand,
            List<String> nodes,
            @Nullable List<CloudError> others,
            @Nullable Placement placement,
            @Nullable Traits traits) {

        public Result(
                int lookup,
                @Nullable CloudError error,
                @Nullable String imageId,
                Map<String, Long> demand,
                List<String> nodes,
                @Nullable List<CloudError> others) {
            this(lookup, error, imageId, demand, nodes, others, null, null);
        }

        public Result with(List<CloudError> found) {
            return new Result(lookup, error, imageId, demand, nodes, found, placement, traits);
        }

        /** A provisioner of release 0.1.0 sends no others. */
        Stream<CloudError> allErrors() {
            return Stream.concat(
                    Stream.ofNullable(error), Stream.ofNullable(others).flatMap(List::stream));
        }
    }

    /**
     * How the instance of the attempt with this token is doing.
     *
     * @param gone why it is gone, if it is
     */
    public record Check(String token, @Nullable CloudError gone, List<Warning> warnings) {}

    public static Answer receipt(String id) {
        return new Answer(id, false, null, List.of(), null, Map.of());
    }

    public static Answer failed(String id, CloudError failure) {
        return new Answer(id, true, failure, List.of(), null, Map.of());
    }
}
