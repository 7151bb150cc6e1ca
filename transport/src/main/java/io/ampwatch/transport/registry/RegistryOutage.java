package io.ampwatch.transport.registry;

/** The registry gives no usable answer for now. That says nothing of any record, so work must wait and try again. */
public final class RegistryOutage extends RuntimeException {
    private final boolean refused;
    private final transient Runnable request;

    RegistryOutage(String problem, boolean refused, Runnable request) {
        super("the Schema Registry " + problem, null, false, false);
        this.refused = refused;
        this.request = request;
    }

    /** True if it answered with a no, which takes a person to mend. */
    public boolean isRefusal() {
        return refused;
    }

    /** Repeats the request that failed. */
    public boolean hasPassed() {
        try {
            request.run();
            return true;
        } catch (RegistryOutage again) {
            return false;
        }
    }
}
