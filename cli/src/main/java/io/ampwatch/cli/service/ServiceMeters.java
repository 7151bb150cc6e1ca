package io.ampwatch.cli.service;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.config.MeterFilter;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.util.Collection;

/** The registry behind /metrics. It keeps only a few of the many series that the JVM and Kafka offer. */
final class ServiceMeters {
    private static final String MEMORY_USED = "jvm.memory.used";

    private ServiceMeters() {}

    static PrometheusMeterRegistry registry() {
        PrometheusMeterRegistry meters = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
        meters.config()
                .meterFilter(MeterFilter.deny(meter ->
                        meter.getName().startsWith("jvm.") && !meter.getName().equals(MEMORY_USED)));
        new JvmMemoryMetrics().bindTo(meters);
        Collection<Gauge> pools = meters.find(MEMORY_USED).tag("area", "heap").gauges();
        Gauge.builder(
                        "ampwatch.heap.used.bytes",
                        () -> pools.stream().mapToDouble(Gauge::value).sum())
                .description("The Java heap in use.")
                .register(meters);
        return meters;
    }
}
