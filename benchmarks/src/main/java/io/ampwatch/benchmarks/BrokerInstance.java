package io.ampwatch.benchmarks;

import static io.ampwatch.benchmarks.Results.sum;

import io.ampwatch.transport.kafka.Cluster;
import java.io.IOException;
import java.time.Duration;
import java.util.function.Consumer;

/** The instance that has the embedded broker and the sink, with a webhook of its own. */
final class BrokerInstance extends Instance {
    private final Webhook hook;
    private final Cluster cluster;

    private BrokerInstance(Webhook hook, int kafkaPort, String javaOptions, String roles) throws IOException {
        super("""
                kafka: {embeddedPort: %d}
                receivers: [{name: hook, type: webhook, url: "%s"}]
                """.formatted(kafkaPort, hook.url()), javaOptions, roles);
        this.hook = hook;
        cluster = new Cluster("127.0.0.1:" + kafkaPort);
    }

    /** The default single process, once it is ready. */
    static BrokerInstance withAllRoles(String javaOptions) throws IOException, InterruptedException {
        return ready(javaOptions, "collector,streams,sink,console");
    }

    /** For a cluster, whose other instances join it. */
    static BrokerInstance withSinkAlone() throws IOException, InterruptedException {
        return ready("", "sink");
    }

    private static BrokerInstance ready(String javaOptions, String roles) throws IOException, InterruptedException {
        BrokerInstance instance = new BrokerInstance(new Webhook(), Processes.freePort(), javaOptions, roles);
        instance.awaitReady();
        return instance;
    }

    /** Starts another instance on this one's broker. */
    Instance join(String roles) throws IOException {
        return new Instance("kafka: {bootstrapServers: '" + cluster + "'}", "", roles);
    }

    Cluster cluster() {
        return cluster;
    }

    void onDelivery(Consumer<String> body) {
        hook.onDelivery(body);
    }

    /** Waits until all samples were judged, since one that was lost or refused would flatter the figures. */
    void awaitJudged(long samples) throws IOException, InterruptedException {
        for (int tries = 0; sum(metrics(), "ampwatch_samples_total{outcome=\"judged\"") != samples; tries++) {
            if (tries == 30) {
                throw new IllegalStateException(
                        "The service has not judged just the samples that were sent:\n" + log());
            }
            pause(Duration.ofSeconds(1));
        }
    }

    @Override
    public void close() throws IOException, InterruptedException {
        super.close();
        hook.close();
    }
}
