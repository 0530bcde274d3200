package io.muster.release;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LinksTest {
    private static final Path CHECKOUT = Path.of("..").toAbsolutePath().normalize();
    private static final Pattern RELATIVE_LINK = Pattern.compile("]\\(([^:)#\\s]+)(#[^)]*)?\\)");

    @Test
    void everyLinkOfTheArchiveLeadsToAFileInIt() throws IOException {
        List<Path> packed = new ArrayList<>();
        for (String text : Archive.TEXTS) {
            try (Stream<Path> paths = Files.walk(CHECKOUT.resolve(text))) {
                paths.forEach(packed::add);
            }
        }
        List<Path> targets = new ArrayList<>();
        for (Path page : packed) {
            if (page.toString().endsWith(".md")) {
                RELATIVE_LINK
                        .matcher(Files.readString(page))
                        .results()
                        .forEach(link ->
                                targets.add(page.resolveSibling(link.group(1)).normalize()));
            }
        }

        assertThat(targets).isNotEmpty().allMatch(packed::contains);
    }
}
