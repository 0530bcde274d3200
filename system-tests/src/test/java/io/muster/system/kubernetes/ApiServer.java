package io.muster.system.kubernetes;

import static io.muster.system.Stack.soon;

import io.muster.simulator.http.SelfSigned;
import io.muster.stack.LocalStack;
import io.muster.system.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** A real etcd and kube-apiserver on loopback. With no controller and no node, objects are judged and stored, and nothing runs. */
final class ApiServer implements AutoCloseable {
    private static final String KUBECONFIG = """
            apiVersion: v1
            kind: Config
            clusters: [{name: test, cluster: {server: "https://127.0.0.1:%d", certificate-authority: server.crt}}]
            users: [{name: test, user: {token: "%s"}}]
            contexts: [{name: test, context: {cluster: test, user: test}}]
            current-context: test
            """;

    private final Path folder = Program.newFolder("kubernetes");
    private final int port = LocalStack.freePort();
    private final Deque<Process> processes = new ArrayDeque<>();

    ApiServer() throws IOException {
        String token = UUID.randomUUID().toString();
        SelfSigned identity = SelfSigned.generate("127.0.0.1", "RSA");
        Files.writeString(folder.resolve("server.crt"), identity.certificate());
        Files.writeString(folder.resolve("server.key"), identity.key());
        Files.writeString(folder.resolve("users.csv"), token + ",admin,admin,system:masters\n");
        Files.writeString(folder.resolve("kubeconfig"), KUBECONFIG.formatted(port, token));
        try {
            startServers();
            soon().until(() ->
                    run("", "kubectl", List.of("get", "--raw=/readyz")).exit() == 0);
        } catch (IOException | RuntimeException | AssertionError e) {
            close();
            throw e;
        }
    }

    /** Runs {@code helm} or {@code kubectl} against this server. */
    Program.Result run(String input, String program, List<String> arguments) {
        return Program.run(Map.of(), input, command(program, arguments));
    }

    @Override
    public void close() {
        processes.forEach(process -> process.destroyForcibly().onExit().join());
    }

    private void startServers() throws IOException {
        String clients = "http://127.0.0.1:" + (port + 1);
        String peers = "http://127.0.0.1:" + (port + 2);
        start(
                "etcd",
                "--data-dir=etcd",
                "--listen-client-urls=" + clients,
                "--advertise-client-urls=" + clients,
                "--listen-peer-urls=" + peers,
                "--initial-advertise-peer-urls=" + peers,
                "--initial-cluster=default=" + peers);
        start(
                "kube-apiserver",
                "--etcd-servers=" + clients,
                "--bind-address=127.0.0.1",
                "--advertise-address=127.0.0.1",
                // It would otherwise refuse a loopback address as its own.
                "--endpoint-reconciler-type=none",
                "--secure-port=" + port,
                "--tls-cert-file=server.crt",
                "--tls-private-key-file=server.key",
                "--token-auth-file=users.csv",
                "--authorization-mode=RBAC",
                "--service-cluster-ip-range=10.96.0.0/24",
                "--service-account-issuer=https://127.0.0.1:" + port,
                "--service-account-key-file=server.crt",
                "--service-account-signing-key-file=server.key");
    }

    private void start(String program, String... arguments) throws IOException {
        processes.push(new ProcessBuilder(command(program, List.of(arguments)))
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve(program + ".log").toFile())
                .start());
    }

    /** With none of the developer's environment, which could lead to a real cluster. */
    private List<String> command(String program, List<String> arguments) {
        Path file = Program.find(program).orElseThrow(() -> new AssertionError(program + " is not on the PATH"));
        List<String> command = new ArrayList<>(
                List.of("env", "-i", "HOME=" + folder, "KUBECONFIG=" + folder.resolve("kubeconfig"), file.toString()));
        command.addAll(arguments);
        return command;
    }
}
