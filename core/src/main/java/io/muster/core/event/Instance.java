package io.muster.core.event;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An instance as last seen. {@code state} is the cloud's own word.
 *
 * @param addresses all that it has, if that is more than the two that are named; read them with {@link #allAddresses}
 */
public record Instance(
        String id,
        @Nullable String state,
        @Nullable String zone,
        @Nullable String privateAddress,
        @Nullable String publicAddress,
        @Nullable String hostname,

        @JsonInclude(JsonInclude.Include.NON_EMPTY) @JsonSetter(nulls = Nulls.AS_EMPTY)
        List<String> addresses) {

    public Instance {
        List<@Nullable String> named = Arrays.asList(privateAddress, publicAddress);
        addresses = named.containsAll(addresses)
                ? List.of()
                : addresses.stream().distinct().sorted().toList();
    }

    public Instance(
            String id,
            @Nullable String state,
            @Nullable String zone,
            @Nullable String privateAddress,
            @Nullable String publicAddress) {
        this(id, state, zone, privateAddress, publicAddress, null, List.of());
    }

    public static Instance of(String id) {
        return new Instance(id, null, null, null, null);
    }

    /** The private one first, and then the public one. */
    public List<String> allAddresses() {
        return Stream.concat(
                        Stream.concat(Stream.ofNullable(privateAddress), Stream.ofNullable(publicAddress)),
                        addresses.stream())
                .distinct()
                .toList();
    }

    /** With these two as the ones that are named. It keeps all that it had. */
    public Instance at(@Nullable String otherPrivate, @Nullable String otherPublic) {
        return new Instance(id, state, zone, otherPrivate, otherPublic, hostname, allAddresses());
    }
}
