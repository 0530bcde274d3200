package io.muster.simulator.aws.query;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The content of an XML element. */
public final class Xml {
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("yyyy-MM-dd'T'HH:mm:ss.SSSX", Locale.ROOT)
            .withZone(ZoneOffset.UTC);

    private final StringBuilder text = new StringBuilder();

    /** Adds an element, unless its value is null. */
    public Xml add(String name, @Nullable Object value) {
        if (value != null) {
            text.append('<')
                    .append(name)
                    .append('>')
                    .append(value instanceof Xml nested ? nested.text : escape(value.toString()))
                    .append("</")
                    .append(name)
                    .append('>');
        }
        return this;
    }

    /** EC2 writes a time in UTC, always with milliseconds. */
    public Xml time(String name, Instant time) {
        return add(name, TIME.format(time));
    }

    public Xml items(String name, Stream<?> items) {
        Xml set = new Xml();
        items.forEachOrdered(item -> set.add("item", item));
        return add(name, set);
    }

    /** EC2 leaves out the set if there are no tags. */
    public Xml tags(Map<String, String> tags) {
        return tags.isEmpty()
                ? this
                : items(
                        "tagSet",
                        tags.entrySet().stream()
                                .map(tag -> new Xml().add("key", tag.getKey()).add("value", tag.getValue())));
    }

    String document(String root, @Nullable String namespace) {
        return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<" + root
                + (namespace == null ? "" : " xmlns=\"" + namespace + "\"") + ">" + text + "</" + root + ">";
    }

    private static String escape(String value) {
        return value.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
    }
}
