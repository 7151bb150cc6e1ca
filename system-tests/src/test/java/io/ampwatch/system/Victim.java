package io.ampwatch.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;

/** A process that the fault harness strikes, and brings back. */
abstract class Victim implements AutoCloseable {
    enum Fault {
        KILL,
        PAUSE,
        /** An instance is killed and loses its whole data folder. A broker is restarted in good order. */
        RESET
    }

    final String name;
    Process process;

    Victim(String name) {
        this.name = name;
    }

    abstract void start() throws Exception;

    abstract void reset() throws Exception;

    abstract void awaitWell() throws Exception;

    void strike(Fault fault, Duration length) throws Exception {
        assertThat(process.isAlive()).as("%s has not ended by itself", name).isTrue();
        switch (fault) {
            case KILL -> close();
            case PAUSE -> signal("STOP");
            case RESET -> reset();
        }
        Thread.sleep(length.toMillis());
        if (fault == Fault.PAUSE) {
            signal("CONT");
        } else {
            start();
        }
        awaitWell();
    }

    @Override
    public void close() throws InterruptedException {
        if (process != null) {
            process.destroyForcibly().waitFor();
        }
    }

    private void signal(String signal) throws Exception {
        Peers.run(new ProcessBuilder("sh", "-c", "kill -" + signal + " " + process.pid()));
    }
}
