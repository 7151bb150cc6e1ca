package io.ampwatch.cli.service;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ampwatch.schemas.refusals.BadUsage;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.nio.file.Path;
import java.time.Duration;
import org.apache.kafka.common.utils.Utils;
import org.junit.jupiter.api.Test;

class HealthTest {

    @Test
    void aTemporaryFolderOutlivesAFailureThatPointsIntoIt() throws Exception {
        Path folder;
        try (Lifetime lifetime = new Lifetime()) {
            folder = lifetime.temporaryFolder();
            Health health = new Health(lifetime, folder.resolve("kafka.log"), new SimpleMeterRegistry());
            health.fail(new IllegalStateException("broken"));

            assertThatThrownBy(() -> health.watch(Duration.ZERO))
                    .isInstanceOf(BadUsage.class)
                    .hasMessageContainingAll("broken", folder.toString());
        }

        assertThat(folder).exists();
        Utils.delete(folder.toFile());
    }
}
