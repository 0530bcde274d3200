package io.muster.simulator.http;

import java.io.IOException;

/** Thrown by a handler to close the connection without finishing a reply, as the JDK's server does on any error. */
public final class HangUp extends IOException {
    private static final long serialVersionUID = 1L;
}
