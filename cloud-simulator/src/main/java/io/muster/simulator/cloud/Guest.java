package io.muster.simulator.cloud;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;

/** What a guest's cloud-init makes of its user data. */
public final class Guest {
    private static final int GZIP_START = 0x1f;

    private Guest() {}

    public static String userData(byte[] sent) {
        if (sent.length == 0 || sent[0] != GZIP_START) {
            return new String(sent, UTF_8);
        }
        try (InputStream unpacked = new GZIPInputStream(new ByteArrayInputStream(sent))) {
            return new String(unpacked.readNBytes(1024 * 1024), UTF_8);
        } catch (IOException notGzip) {
            return new String(sent, UTF_8);
        }
    }
}
