package io.muster.stack;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One process of a service. They count from 1. */
record Replica(Service service, int number, StackOptions options) {

    static List<Replica> all(StackOptions options) {
        return IntStream.rangeClosed(1, options.replicas())
                .boxed()
                .flatMap(number -> Stream.of(Service.values()).map(service -> new Replica(service, number, options)))
                .toList();
    }

    /** The name of its process and its log. */
    String name() {
        return number == 1 ? service.module() : service.module() + "-" + number;
    }

    boolean isReady() {
        return Probes.answersOk(ports().url(service) + "/q/health/ready");
    }

    /** Where its settings differ from the first replica's. */
    Map<String, String> ownSettings() {
        if (number == 1) {
            return Map.of();
        }
        String port = Integer.toString(ports().of(service));
        return switch (service) {
            case REQUEST -> Map.of("MUSTER_PORT", port, "MUSTER_STATUS_URL", ports().url(Service.STATUS));
            case PROVISIONER -> Map.of("MUSTER_PORT", port, "MUSTER_REPLICA", "local-" + number);
            case STATUS, CLASSIFIER -> Map.of("MUSTER_PORT", port);
        };
    }

    private Ports ports() {
        return options.ports().ofReplica(number);
    }
}
