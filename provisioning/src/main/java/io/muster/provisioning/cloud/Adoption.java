package io.muster.provisioning.cloud;

import io.muster.core.diagnosis.Finding;
import io.muster.core.diagnosis.Operation;
import io.muster.core.event.Instance;
import io.muster.core.event.Launch;
import io.muster.core.event.Traits;
import io.muster.core.text.Texts;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a cloud can do besides, if Muster's marks can be put on an instance that exists, and be taken off again. */
public interface Adoption {

    /**
     * An instance, and whose it is.
     *
     * @param installation the one whose mark it has, if any
     * @param token of the attempt whose mark it has, or empty
     * @param madeFor if Muster made it, the {@link io.muster.core.spec.Dialect#nameInCloud name in the cloud} of its machine
     */
    record Candidate(
            String id,
            @Nullable String name,
            @Nullable String state,
            @Nullable String installation,
            String token,
            @Nullable String madeFor) {

        /** For a cloud in which an instance has its machine's name. */
        public Candidate(
                String id, @Nullable String name, @Nullable String state, @Nullable String installation, String token) {
            this(id, name, state, installation, token, name);
        }
    }

    /** {@code launch} is {@link Launch#adopted}, and has all that the adapter's other methods need to deal with the instance. */
    record Found(Candidate candidate, Instance instance, Launch launch, Traits traits) {}

    /** Every instance that the account can see, whoever made it, but for those that are ending. It makes no call for each. */
    List<Candidate> all();

    /**
     * Reads alone. Empty if there is no such instance, or it is ending.
     *
     * @throws CloudException from {@link #refusal} if it is of a kind that Muster cannot look after
     */
    Optional<Found> inspect(String id);

    /**
     * Gives the job's instance the job's marks in place of any others of Muster's, and changes nothing else. From then on
     * {@link Cloud#list} shows it under the job's token. It can be repeated.
     */
    void mark(Job job);

    /**
     * Takes the job's marks, and no others, off the job's instance and off all that was made with it. From then on
     * {@link Cloud#list} does not show it. It can be repeated, and writes nothing if it finds no such mark.
     *
     * @return false if there is no such instance
     */
    boolean unmark(Job job);

    /** Reads these instances together, and gives an adoption that goes by that read where it showed one. It is for use within a minute. */
    default Adoption afterReading(List<String> ids) {
        return this;
    }

    /** {@code why} follows the word "since". */
    static CloudException refusal(String id, String why) {
        return CloudException.of(
                Finding.NOT_ADOPTABLE,
                Operation.CREATE,
                "Instance " + Texts.quoted(id) + " cannot be adopted, since " + why + ".");
    }
}
