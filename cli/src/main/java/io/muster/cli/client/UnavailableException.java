package io.muster.cli.client;

/** The server gave no answer, or said that it cannot answer now. The same call may work later. */
public final class UnavailableException extends CommandException {
    private final boolean connected;

    UnavailableException(String message, boolean connected) {
        super(message);
        this.connected = connected;
    }

    /** If not, the server cannot have seen the request. */
    boolean connected() {
        return connected;
    }
}
