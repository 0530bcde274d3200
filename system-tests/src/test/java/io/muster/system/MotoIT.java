package io.muster.system;

import static io.muster.system.Stack.soon;
import static io.muster.system.Stack.texts;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import io.muster.stack.LocalStack;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Against moto, an EC2 emulator that we did not write, judged by what it lists. */
@Tag("moto")
class MotoIT {
    private static final String FLEET = """
            {name: web, count: 20, account: moto, image: ami-03cf127a, size: t3.micro, labels: {team: shop}}""";
    private static final Pattern INSTANCE = Pattern.compile("<instanceId>(i-\\w+)</instanceId>");

    private final String endpoint = "http://127.0.0.1:" + LocalStack.freePort();
    private Process moto;

    @BeforeEach
    void startMoto(@TempDir Path folder) throws IOException {
        String program = System.getProperty("moto");
        assertThat(program).as("-Dmoto=/path/to/moto_server").isNotNull();
        moto = new ProcessBuilder(
                        program,
                        "-H",
                        "127.0.0.1",
                        "-p",
                        String.valueOf(URI.create(endpoint).getPort()))
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("moto.log").toFile())
                .start();
        soon().until(() -> ec2("Action=DescribeRegions").status() == 200);
    }

    @AfterEach
    void stopMoto() throws InterruptedException {
        if (moto != null) {
            moto.destroyForcibly().waitFor();
        }
    }

    @Test
    void twentyMachinesAreCreatedObservedAndDestroyed(@TempDir Path folder) throws IOException {
        Files.writeString(
                folder.resolve("credentials"), "[test]\naws_access_key_id = test\naws_secret_access_key = test\n");
        Path accounts = Files.writeString(folder.resolve("accounts.yaml"), """
                accounts:
                  moto: {cloud: aws, region: us-east-1, credentialsFile: credentials, profile: test, endpoint: '%s', observeInterval: 2s}
                """.formatted(endpoint));
        try (Stack stack = Stack.start("--accounts", accounts.toString())) {
            stack.musterWithInput(FLEET, "apply", "-", "--wait").succeeded();
            List<String> instances = texts(stack.machines("default"), "/instanceId");
            assertThat(instancesIn("running")).hasSize(20).containsExactlyInAnyOrderElementsOf(instances);

            ec2("Action=TerminateInstances&InstanceId.1=" + instances.get(0));
            soon().until(() ->
                    stack.machines("default").get(0).path("phase").asText().equals("failed"));

            stack.muster("destroy", "--fleet", "default", "--yes", "--wait").succeeded();
            assertThat(instancesIn("running")).isEmpty();
            assertThat(instancesIn("terminated")).containsExactlyInAnyOrderElementsOf(instances);
        }
    }

    private Set<String> instancesIn(String state) {
        String listing = ec2("Action=DescribeInstances&Filter.1.Name=instance-state-name&Filter.1.Value.1=" + state)
                .body();
        return INSTANCE.matcher(listing).results().map(match -> match.group(1)).collect(toSet());
    }

    /** moto reads the service and region from the signature's scope, and checks nothing else of it. */
    private Stack.Answer ec2(String form) {
        return Stack.callAt(
                endpoint,
                "POST",
                form + "&Version=2016-11-15",
                "Content-Type",
                "application/x-www-form-urlencoded",
                "Authorization",
                "AWS4-HMAC-SHA256 Credential=test/20300101/us-east-1/ec2/aws4_request, SignedHeaders=host, Signature=0");
    }
}
