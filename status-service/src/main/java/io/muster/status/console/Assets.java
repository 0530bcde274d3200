package io.muster.status.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.muster.core.api.Problem;
import io.muster.core.text.Texts;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;

/** The console's style, script and icon. Their addresses carry a hash of them all, so browsers may keep them for good. */
@Singleton
class Assets {
    private static final String HTMX = "org.webjars.npm/htmx.org";
    private static final String SCRIPT = "text/javascript; charset=utf-8";

    private final Map<String, Asset> assets;
    private final String hash;

    private record Asset(String type, String text) {}

    Assets() throws IOException {
        Properties htmx = new Properties();
        htmx.load(new StringReader(read("META-INF/maven/" + HTMX + "/pom.properties")));
        assets = new TreeMap<>(Map.of(
                "console.css",
                new Asset("text/css; charset=utf-8", read("console/base.css") + read("console/pages.css")),
                "console.js",
                new Asset(SCRIPT, read("console/patch.js") + read("console/live.js")),
                "htmx.js",
                new Asset(
                        SCRIPT,
                        read("META-INF/resources/webjars/htmx.org/" + htmx.getProperty("version")
                                + "/dist/htmx.min.js")),
                "icon.svg",
                new Asset("image/svg+xml", read("console/icon.svg"))));
        hash = Integer.toHexString(
                assets.values().stream().map(Asset::text).toList().hashCode());
    }

    String hash() {
        return hash;
    }

    Response get(String name) {
        Asset asset = assets.get(name);
        if (asset == null) {
            throw Problem.Kind.NOT_FOUND.exception("The console has no file " + Texts.quoted(name) + ".");
        }
        return Response.ok(asset.text().getBytes(UTF_8), asset.type()).build();
    }

    private static String read(String resource) throws IOException {
        try (InputStream in = Thread.currentThread().getContextClassLoader().getResourceAsStream(resource)) {
            return new String(requireNonNull(in, resource).readAllBytes(), UTF_8);
        }
    }
}
