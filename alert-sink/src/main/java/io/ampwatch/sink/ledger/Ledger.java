package io.ampwatch.sink.ledger;

import io.ampwatch.schemas.avro.Delivery;
import io.ampwatch.schemas.avro.DigestDone;
import java.util.List;

/** The durable record of what each receiver was told. A write returns only once it would survive a crash. */
public interface Ledger {
    void write(List<Delivery> entries) throws InterruptedException;

    void erase(List<Delivery> entries) throws InterruptedException;

    void write(DigestDone done) throws InterruptedException;
}
