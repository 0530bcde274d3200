package io.muster.system;

import static io.muster.system.Stack.soon;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import io.muster.stack.LocalStack;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.regex.Pattern;

/** moto, an EC2 emulator that we did not write, on a loopback port. */
final class Moto implements AutoCloseable {
    /** What an entry needs there. */
    static final String KEYS = "account: moto, image: ami-03cf127a, size: t3.micro";

    private static final Pattern INSTANCE = Pattern.compile("<instanceId>(i-\\w+)</instanceId>");

    private final int port = LocalStack.freePort();
    private final Process process;

    /** Its log, and the credentials that {@link #account} names, go into the {@code folder}. */
    Moto(Path folder) throws IOException {
        String program = System.getProperty("moto");
        assertThat(program).as("-Dmoto=/path/to/moto_server").isNotNull();
        Files.writeString(
                folder.resolve("credentials"), "[test]\naws_access_key_id = test\naws_secret_access_key = test\n");
        process = new ProcessBuilder(program, "-H", "127.0.0.1", "-p", String.valueOf(port))
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("moto.log").toFile())
                .start();
        try {
            soon().until(() -> ec2("Action=DescribeRegions").status() == 200);
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    /** Its line in an accounts file. */
    String account() {
        return "moto: {cloud: aws, region: us-east-1, credentialsFile: credentials, profile: test, endpoint: 'http://127.0.0.1:%d', observeInterval: 2s}"
                .formatted(port);
    }

    Set<String> instancesIn(String state) {
        String listing = ec2("Action=DescribeInstances&Filter.1.Name=instance-state-name&Filter.1.Value.1=" + state)
                .body();
        return INSTANCE.matcher(listing).results().map(match -> match.group(1)).collect(toSet());
    }

    /** moto reads the service and region from the signature's scope, and checks nothing else of it. */
    Stack.Answer ec2(String form) {
        return Stack.callAt(
                "http://127.0.0.1:" + port,
                "POST",
                form + "&Version=2016-11-15",
                "Content-Type",
                "application/x-www-form-urlencoded",
                "Authorization",
                "AWS4-HMAC-SHA256 Credential=test/20300101/us-east-1/ec2/aws4_request, SignedHeaders=host, Signature=0");
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
