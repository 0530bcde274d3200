package io.muster.cli.client;

import io.muster.stack.StackFile;
import io.muster.stack.StackHome;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Map;

/** The one address, with no trailing slash, and the token that it takes. */
public record Server(URI url, String token) {
    private static final String URL = "MUSTER_URL";
    private static final String TOKEN = "MUSTER_TOKEN";
    private static final int HIGHEST_PORT = 65_535;

    public Server {
        // The JDK's own complaint about a bad header would quote the token.
        if (!token.matches("[ -~]+")) {
            throw new CommandException("the token must be one line of printable ASCII");
        }
    }

    /** The server that the environment names, or else the stack on this machine. */
    public static Server find(Map<String, String> environment) {
        String url = environment.getOrDefault(URL, "").strip();
        String token = environment.getOrDefault(TOKEN, "").strip();
        if (url.isEmpty() && token.isEmpty()) {
            return in(StackHome.from(environment));
        }
        // Filling in the other half would send the local token elsewhere, or act on a server that was not meant.
        if (url.isEmpty() || token.isEmpty()) {
            throw new CommandException(
                    (url.isEmpty() ? URL : TOKEN) + " is not set; set both " + URL + " and " + TOKEN + ", or neither");
        }
        return new Server(address(url, URL), token);
    }

    private static Server in(StackHome home) {
        StackFile stack = home.readStackFile()
                .orElseThrow(() -> new CommandException("no stack is running in " + home.root()
                        + "; start one with `muster up`, or set " + URL + " and " + TOKEN));
        return new Server(address(String.valueOf(stack.url()), "the url in stack.json"), home.readToken());
    }

    boolean isLoopback() {
        return url.getHost().matches("(?i)localhost|127(\\.\\d+){3}|\\[::1]");
    }

    @Override
    public String toString() {
        return url.toString();
    }

    private static URI address(String text, String source) {
        // The text is not quoted back, since it may hold a password.
        String refusal = source + " must be an http or https address with no user or query, like http://127.0.0.1:8080";
        try {
            URI url = new URI(text.replaceFirst("/+$", ""));
            boolean plain = url.getRawUserInfo() == null && url.getRawQuery() == null && url.getRawFragment() == null;
            boolean web = "http".equalsIgnoreCase(url.getScheme()) || "https".equalsIgnoreCase(url.getScheme());
            if (!plain || !web || url.getHost() == null || url.getPort() > HIGHEST_PORT) {
                throw new CommandException(refusal);
            }
            return url;
        } catch (URISyntaxException e) {
            throw new CommandException(refusal);
        }
    }
}
