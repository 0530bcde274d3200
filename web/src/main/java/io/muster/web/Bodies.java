package io.muster.web;

import io.muster.core.api.Problem;
import io.muster.core.api.ProblemException;
import io.muster.core.text.Documents;
import io.vertx.core.http.HttpServerRequest;
import jakarta.ws.rs.ConstrainedTo;
import jakarta.ws.rs.RuntimeType;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.MultivaluedMap;
import jakarta.ws.rs.ext.MessageBodyReader;
import jakarta.ws.rs.ext.Provider;
import java.io.IOException;
import java.io.InputStream;
import java.lang.annotation.Annotation;
import java.lang.reflect.Type;

/** Reads a request's body up to the limit. The server's own limit, which lies above, would refuse without a word. */
@Provider
@ConstrainedTo(RuntimeType.SERVER)
public class Bodies implements MessageBodyReader<byte[]> {
    /** Refuses a body that is announced as too large, before any of it is read. */
    static void checkLength(HttpServerRequest request) {
        String length = request.getHeader("Content-Length");
        // The HTTP parser has refused any that is not a number.
        if (length != null && Long.parseLong(length.strip()) > Documents.MAX_BYTES) {
            throw tooLarge();
        }
    }

    @Override
    public boolean isReadable(Class<?> type, Type genericType, Annotation[] annotations, MediaType mediaType) {
        return type == byte[].class;
    }

    @Override
    public byte[] readFrom(
            Class<byte[]> type,
            Type genericType,
            Annotation[] annotations,
            MediaType mediaType,
            MultivaluedMap<String, String> headers,
            InputStream stream)
            throws IOException {
        byte[] body = stream.readNBytes(Documents.MAX_BYTES + 1);
        if (body.length > Documents.MAX_BYTES) {
            throw tooLarge();
        }
        return body;
    }

    private static ProblemException tooLarge() {
        return Problem.Kind.TOO_LARGE.exception("A request has at most " + Documents.MAX_BYTES / 1024 / 1024
                + " MiB. Nothing was changed; use `count`, or send the fleet in parts.");
    }
}
