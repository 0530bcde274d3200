package io.muster.simulator.cloud;

import io.muster.simulator.http.Reply;
import java.util.function.Function;

/** One thing that a cloud's API can be asked. */
public record Operation(String name, Function<Call, Reply> handler) {}
