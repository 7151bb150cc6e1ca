package io.ampwatch.sink;

import io.ampwatch.schemas.avro.Delivery;

/** The durable record of what each receiver was told. A write returns only once it would survive a crash. */
interface Ledger {

    void write(Delivery entry) throws InterruptedException;

    void erase(Delivery entry) throws InterruptedException;
}
