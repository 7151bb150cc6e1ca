package io.ampwatch.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Semaphore;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/**
 * The fault harness, which docs/performance.md describes. It strikes a single process, and with {@code -Dcluster} a cluster beside it.
 * {@code -Dfaults=N}, {@code -Dseed=N} and {@code -Dkinds=REGEX} make another run.
 */
@Tag("slow")
class FaultsIT {
    private static final int FAULTS = Integer.getInteger("faults", 8);

    /** With this seed, the first waves hold two brokers down, a full disk, lost log tails and a clock step back. */
    private static final long SEED = Long.getLong("seed", 266);

    private static final Pattern KINDS = Pattern.compile(System.getProperty("kinds", ""));

    /** Its seven processes would starve the tests that run beside them on two cores. */
    private static final boolean WITH_CLUSTER = Boolean.getBoolean("cluster");

    /** The deployments share the faults, so that they are done at about the same time. */
    private final Semaphore faultsLeft = new Semaphore(FAULTS);

    @TempDir(cleanup = CleanupMode.ON_SUCCESS)
    Path folder;

    @Test
    void aBreachIsDeliveredWithinAMinuteOrTheHeartbeatHasStopped() throws Exception {
        System.out.printf("Seed %d, %d faults. If they fail, the logs stay in %s%n", SEED, FAULTS, folder);
        try (Deployment cluster = WITH_CLUSTER ? new ClusterDeployment(folder, SEED) : null;
                Deployment single = new SingleDeployment(folder)) {
            List<Deployment> all = WITH_CLUSTER ? List.of(cluster, single) : List.of(single);
            Waves.together(all.stream().map(FaultsIT::start).toList());
            Waves.together(all.stream().map(this::strike).toList());
        }
        assertThat(faultsLeft.availablePermits())
                .as("faults left over, as none is of the kinds " + KINDS)
                .isZero();
    }

    private static Callable<Void> start(Deployment deployment) {
        return () -> {
            deployment.start();
            deployment.awaitRecovery(Instant.now());
            return null;
        };
    }

    private Callable<Void> strike(Deployment deployment) {
        Waves waves =
                new Waves(deployment, SEED, fault -> KINDS.matcher(fault.kind()).find());
        return () -> {
            try (deployment) {
                waves.run(faultsLeft::tryAcquire);
                deployment.finish();
                return null;
            } catch (Exception | AssertionError e) {
                // This ends the other deployment's run after its present wave.
                faultsLeft.drainPermits();
                throw e;
            } finally {
                System.out.println(waves.summary());
            }
        };
    }
}
