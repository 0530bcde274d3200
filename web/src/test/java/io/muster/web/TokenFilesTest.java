package io.muster.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TokenFilesTest {
    private static final String MAIN = "main-0123456789abcdefghij";
    private static final String OTHER = "other-0123456789abcdefghij";

    private final List<String> complaints = new ArrayList<>();
    private Path mainFile;
    private Path folder;
    private TokenFiles files;

    @BeforeEach
    void start(@TempDir Path home) throws IOException {
        mainFile = Files.writeString(home.resolve("token"), MAIN + "\n");
        folder = Files.createDirectory(home.resolve("tokens"));
        files = new TokenFiles(mainFile, folder, complaints::add);
    }

    private void write(Path file, String text) throws IOException {
        Files.writeString(file, text);
        files.refresh();
    }

    @Test
    void onlyTheWholeTokenCounts() {
        assertThat(files.identify(MAIN)).contains(new Identity("token", true));
        assertThat(List.of("", MAIN.substring(0, 24), MAIN + "x", MAIN.toUpperCase(Locale.ROOT)))
                .allMatch(near -> files.identify(near).isEmpty());
    }

    @Test
    void aFilesNameSaysWhoAndWhatAndDeletingItWithdrawsTheToken() throws IOException {
        write(folder.resolve("ann@corp.example.read"), "\uFEFF" + OTHER + "\r\n");
        assertThat(files.identify(OTHER)).contains(new Identity("ann@corp.example", false));

        Files.delete(folder.resolve("ann@corp.example.read"));
        write(folder.resolve("ci.write"), OTHER);
        assertThat(files.identify(OTHER)).contains(new Identity("ci", true));

        Files.delete(folder.resolve("ci.write"));
        write(folder.resolve(".ci.write.swp"), OTHER);
        assertThat(files.identify(OTHER)).isEmpty();
        assertThat(complaints).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "ci, other-0123456789abcdefghij, NAME.read or NAME.write",
        "ci.write~, other-0123456789abcdefghij, NAME.read or NAME.write",
        "token.write, other-0123456789abcdefghij, Muster's own",
        "muster.requests.write, other-0123456789abcdefghij, Muster's own",
        "ci.write, hunter2, 20 to 1024",
        "ci.write, other-0123456789 abcdefghij, without spaces"
    })
    void aBadFileGivesNoAccessAndOneComplaintWithoutItsContent(String name, String token, String cause)
            throws IOException {
        write(folder.resolve(name), token);
        files.refresh();

        assertThat(files.identify(token)).isEmpty();
        assertThat(complaints).singleElement().asString().contains(name, cause).doesNotContain(token);
    }

    @Test
    void aCopyOfTheMainTokenDoesNotRenameIt() throws IOException {
        write(folder.resolve("ci.read"), MAIN);

        assertThat(files.identify(MAIN)).contains(TokenFiles.OWNER);
        assertThat(complaints).singleElement().asString().contains("`token` has the same one");
    }

    @Test
    void theMainTokenCanBeReplacedButNotEmptied() throws IOException {
        write(mainFile, "");
        assertThat(files.identify("")).isEmpty();
        assertThat(files.identify(MAIN)).isPresent();

        write(mainFile, OTHER);
        assertThat(files.identify(MAIN)).isEmpty();
        assertThat(files.identify(files.main())).contains(TokenFiles.OWNER);
    }
}
