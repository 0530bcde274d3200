package io.muster.core.spec;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.databind.annotation.JsonTypeIdResolver;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What one cloud alone has. */
@JsonTypeInfo(use = JsonTypeInfo.Id.CUSTOM, property = "cloud")
@JsonTypeIdResolver(OptionsTypes.class)
public interface CloudOptions {
    CloudKind kind();

    /** In a cloud of named nodes, whether it asks for one by its name. */
    default boolean namesNode() {
        return false;
    }

    /** In a cloud of named nodes, whether the node that {@code former} got would do. */
    default boolean asksForSameNodeAs(CloudOptions former) {
        return false;
    }

    /** What must be kept out of every error. */
    default Stream<Secret> secrets() {
        return Stream.empty();
    }

    /**
     * What, besides size and place, decides which machines compete for the same capacity, such as {@code spot}. It is
     * part of a hold's name, and empty for the ordinary kind.
     */
    default String capacityClass() {
        return "";
    }

    /** Why such an instance can never be stopped and started, as the end of a sentence. Empty if it can. */
    default Optional<String> whyNotStoppable() {
        return Optional.empty();
    }

    /**
     * The fold asks this, so for given arguments the answer must never change.
     *
     * @param state the instance's, in the cloud's own word
     */
    default Refit refitFrom(CloudOptions former, @Nullable String state) {
        return Refit.NONE;
    }
}
