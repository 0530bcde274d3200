package io.muster.request.monitoring;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.muster.core.lifecycle.Machine;
import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.metrics.MeterProvider;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanBuilder;
import io.opentelemetry.api.trace.SpanContext;
import io.opentelemetry.api.trace.SpanId;
import io.opentelemetry.api.trace.StatusCode;
import io.opentelemetry.api.trace.TraceFlags;
import io.opentelemetry.api.trace.TraceId;
import io.opentelemetry.api.trace.TraceState;
import io.opentelemetry.api.trace.Tracer;
import io.opentelemetry.context.Context;
import io.opentelemetry.exporter.otlp.http.trace.OtlpHttpSpanExporter;
import io.opentelemetry.sdk.resources.Resource;
import io.opentelemetry.sdk.trace.IdGenerator;
import io.opentelemetry.sdk.trace.SdkTracerProvider;
import io.opentelemetry.sdk.trace.export.BatchSpanProcessor;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.TimeUnit;

/**
 * Exports spans over OTLP and HTTP. A trace's id is the machine's uid and a root span's id is derived too, so steps
 * find their parent across replicas and restarts, with nothing passed along.
 */
final class SpanSender {
    /** The spans of 10,000 machines. Beyond it they are dropped, since a slow receiver must not slow the log. */
    private static final int MOST_WAITING = 50_000;

    private static final Duration FLUSH_AT_STOP = Duration.ofSeconds(2);
    private static final String TRACES_PATH = "/v1/traces";

    private final GivenIds ids = new GivenIds();
    private final SdkTracerProvider provider;
    private final Tracer tracer;

    SpanSender(URI url) {
        if (url.getHost() == null || !List.of("http", "https").contains(String.valueOf(url.getScheme()))) {
            throw new IllegalStateException("MUSTER_OTLP_URL must be an address like http://collector:4318");
        }
        String base = url.toString().replaceFirst("/+$", "");
        OtlpHttpSpanExporter exporter = OtlpHttpSpanExporter.builder()
                .setEndpoint(base.endsWith(TRACES_PATH) ? base : base + TRACES_PATH)
                .setMeterProvider(MeterProvider::noop)
                .build();
        provider = SdkTracerProvider.builder()
                .setIdGenerator(ids)
                .addResource(Resource.create(Attributes.of(AttributeKey.stringKey("service.name"), "muster")))
                .addSpanProcessor(BatchSpanProcessor.builder(exporter)
                        .setMaxQueueSize(MOST_WAITING)
                        .setScheduleDelay(Duration.ofSeconds(1))
                        .build())
                .build();
        tracer = provider.get("io.muster");
    }

    synchronized void send(EndedSpan ended) {
        Machine machine = ended.machine();
        String rootSpan = SpanId.fromLong(digest(ended.rootId()).getMostSignificantBits());
        ids.trace = traceId(machine.order().uid());
        ids.span = ended.isRoot() ? rootSpan : IdGenerator.random().generateSpanId();
        SpanBuilder builder = tracer.spanBuilder(ended.name())
                .setParent(ended.isRoot() ? Context.root() : childOf(ids.trace, rootSpan))
                .setStartTimestamp(ended.from())
                .setAttribute("muster.machine", machine.name())
                .setAttribute("muster.fleet", machine.order().fleet())
                .setAttribute("muster.account", machine.account())
                .setAttribute("muster.attempt", machine.attempts());
        machine.order().pool().ifPresent(pool -> builder.setAttribute("muster.pool", pool));
        ended.attributes().forEach(builder::setAttribute);
        Span span = builder.startSpan();
        if (ended.error() != null) {
            span.setStatus(StatusCode.ERROR, ended.error());
        }
        span.end(ended.to());
    }

    void close() {
        provider.shutdown().join(FLUSH_AT_STOP.toMillis(), TimeUnit.MILLISECONDS);
    }

    private static Context childOf(String trace, String span) {
        return Context.root()
                .with(Span.wrap(SpanContext.create(trace, span, TraceFlags.getSampled(), TraceState.getDefault())));
    }

    private static String traceId(String uid) {
        String digits = uid.replace("-", "");
        return TraceId.isValid(digits) ? digits : digest(uid).toString().replace("-", "");
    }

    private static UUID digest(String text) {
        return UUID.nameUUIDFromBytes(text.getBytes(UTF_8));
    }

    /** The SDK has no other way to be told a span's ids. */
    private static final class GivenIds implements IdGenerator {
        String trace = "";
        String span = "";

        @Override
        public String generateTraceId() {
            return trace;
        }

        @Override
        public String generateSpanId() {
            return span;
        }
    }
}
