package io.muster.classifier;

import static org.assertj.core.api.Assertions.assertThat;

import io.muster.core.diagnosis.Category;
import io.muster.core.diagnosis.CloudError;
import io.muster.core.diagnosis.Operation;
import io.muster.core.policy.PolicyFile;
import io.muster.core.spec.CloudKind;
import io.muster.messaging.runtime.WatchedFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WatchedPolicyTest {
    private final List<String> news = new ArrayList<>();
    private final List<String> complaints = new ArrayList<>();
    private Path file;

    @BeforeEach
    void nameTheFile(@TempDir Path folder) {
        file = folder.resolve("policy.yaml");
    }

    private WatchedFile<PolicyFile> watch() {
        return new WatchedFile<>(file, Classifiers.POLICY, news::add, complaints::add);
    }

    private void call409(String category) throws IOException {
        Files.writeString(file, "rules:\n  - id: status.conflict\n    category: " + category + "\n");
    }

    private static Category of409(WatchedFile<PolicyFile> policy) {
        return policy.current()
                .rules()
                .diagnose(new CloudKind("aws"), CloudError.of(Operation.CREATE, 409, null, "No"))
                .category();
    }

    private static Category settled(WatchedFile<PolicyFile> policy) {
        for (int look = 0; look < 5; look++) {
            policy.refresh();
        }
        return of409(policy);
    }

    @Test
    void aFileAppliesFromTheStart() throws IOException {
        call409("quota");
        assertThat(of409(watch())).isEqualTo(Category.QUOTA);
    }

    @Test
    void aFileMayComeLaterChangeAndGo() throws IOException {
        WatchedFile<PolicyFile> policy = watch();
        assertThat(settled(policy)).isEqualTo(Category.CONFLICT);
        call409("quota");
        assertThat(settled(policy)).isEqualTo(Category.QUOTA);
        call409("invalid");
        assertThat(settled(policy)).isEqualTo(Category.INVALID);
        Files.delete(file);
        assertThat(settled(policy)).isEqualTo(Category.CONFLICT);

        assertThat(news).hasSize(3);
        assertThat(complaints).isEmpty();
    }

    @Test
    void aBrokenFileIsReportedOnceWithItsLineAndTheLastGoodOneStays() throws IOException {
        call409("quota");
        WatchedFile<PolicyFile> policy = watch();
        call409("qouta");

        assertThat(settled(policy)).isEqualTo(Category.QUOTA);
        assertThat(complaints).singleElement().asString().contains(file.toString(), "line 3: `category` must be");

        call409("invalid");
        assertThat(settled(policy)).isEqualTo(Category.INVALID);
    }

    @Test
    void aFileThatCannotBeReadAtTheStartLeavesTheShippedPolicy() throws IOException {
        Files.createDirectory(file);
        assertThat(settled(watch())).isEqualTo(Category.CONFLICT);
        assertThat(complaints).singleElement().asString().contains("not an ordinary file");
    }

    @Test
    void aFileIsNotTakenWhileItIsBeingSaved() throws IOException {
        call409("quota");
        WatchedFile<PolicyFile> policy = watch();
        Files.writeString(file, "");
        policy.refresh();
        assertThat(of409(policy)).isEqualTo(Category.QUOTA);
    }
}
