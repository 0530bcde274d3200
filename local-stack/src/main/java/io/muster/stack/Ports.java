package io.muster.stack;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.util.Arrays;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** Who listens where in a stack's block of twenty loopback ports. */
record Ports(int first) {
    static final String HOST = "127.0.0.1";
    static final int COUNT = 20;
    static final int HIGHEST_FIRST = 65_536 - COUNT;

    static final int MOST_REPLICAS = 2;
    private static final int SIMULATOR_PORTS = 5;
    private static final int SECOND_REPLICAS = 15;

    /** Picks a block below the range from which the system numbers outgoing connections. */
    static Ports anyFree(RandomGenerator random) {
        return IntStream.generate(() -> random.nextInt(20_000 / COUNT, 32_000 / COUNT) * COUNT)
                .limit(100)
                .filter(first -> IntStream.range(first, first + COUNT).allMatch(Ports::isFree))
                .mapToObj(Ports::new)
                .findFirst()
                .orElseThrow(() -> new StackException("found no " + COUNT + " free ports in a row on " + HOST));
    }

    int of(Service service) {
        return first + service.portOffset;
    }

    /** Where a replica's services listen, counting from 1. */
    Ports ofReplica(int number) {
        return number == 1 ? this : new Ports(first + SECOND_REPLICAS);
    }

    int kafka() {
        return first + 4;
    }

    int kafkaController() {
        return first + 5;
    }

    int postgres() {
        return first + 6;
    }

    int simulator() {
        return first + 10;
    }

    String url(Service service) {
        return "http://" + address(of(service));
    }

    String simulatorUrl() {
        return "http://" + address(simulator());
    }

    static String address(int port) {
        return HOST + ":" + port;
    }

    static InetSocketAddress socketAddress(int port) throws IOException {
        return new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), port);
    }

    void requireFree(boolean withSimulator, int replicas) {
        for (int number = 1; number <= replicas; number++) {
            Arrays.stream(Service.values()).mapToInt(ofReplica(number)::of).forEach(this::requireFree);
        }
        IntStream.of(kafka(), kafkaController(), postgres()).forEach(this::requireFree);
        if (withSimulator) {
            IntStream.range(simulator(), simulator() + SIMULATOR_PORTS).forEach(this::requireFree);
        }
    }

    private void requireFree(int port) {
        try {
            bindAndRelease(port);
        } catch (IOException e) {
            boolean denied = String.valueOf(e.getMessage()).contains("denied");
            throw new StackException("port %d %s; the stack needs ports %d to %d, so choose others with --port"
                    .formatted(port, denied ? "is not open to this user" : "is in use", first, first + COUNT - 1));
        }
    }

    static boolean isFree(int port) {
        try {
            bindAndRelease(port);
            return true;
        } catch (IOException e) {
            return false;
        }
    }

    private static void bindAndRelease(int port) throws IOException {
        try (ServerSocket socket = new ServerSocket()) {
            socket.setReuseAddress(true);
            socket.bind(socketAddress(port));
        }
    }
}
