package io.ampwatch.cli.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ampwatch.collector.teradata.Outlet;
import io.ampwatch.schemas.avro.SpaceEvent;
import io.ampwatch.schemas.avro.Tick;
import io.ampwatch.schemas.refusals.SendFailure;
import io.ampwatch.transport.kafka.Cluster;
import io.ampwatch.transport.kafka.WireFormat;
import org.apache.kafka.clients.producer.MockProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;

class TelemetrySenderTest {
    @Test
    void aFailedSendIsReportedOnceAndOnlyToTheOutletThatMadeIt() {
        MockProducer<String, byte[]> kafka =
                new MockProducer<>(false, null, new StringSerializer(), new ByteArraySerializer());
        TelemetrySender sender = new TelemetrySender(new WireFormat(new Cluster("unused"), null), kafka);
        Outlet unlucky = sender.outlet();
        Outlet other = sender.outlet();

        unlucky.space(new SpaceEvent("A", new Tick()));
        kafka.errorNext(new RecordTooLargeException("too large"));
        other.space(new SpaceEvent("B", new Tick()));
        kafka.completeNext();
        other.flush();

        assertThatThrownBy(unlucky::flush).isInstanceOf(SendFailure.class).hasMessageContaining("too large");
        unlucky.space(new SpaceEvent("A", new Tick()));
        assertThat(kafka.history()).extracting(ProducerRecord::key).containsExactly("A", "B", "A");
    }
}
