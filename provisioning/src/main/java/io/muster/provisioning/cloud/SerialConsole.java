package io.muster.provisioning.cloud;

/** What a cloud can do besides, if it keeps what its instances print as they boot. */
public interface SerialConsole {

    /** The end of it, or the empty string if there is nothing yet. */
    String read(Job job);
}
