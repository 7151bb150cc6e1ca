package io.ampwatch.rules.limits;

import static org.assertj.core.api.Assertions.assertThat;

import io.ampwatch.schemas.contract.Contract;
import java.math.BigInteger;
import java.util.Random;
import org.junit.jupiter.api.Test;

class LimitTest {
    @Test
    void theLargestLimitsAndSharesAreAsExactAsUnboundedIntegers() {
        Random random = new Random(1);
        for (int i = 0; i < 20_000; i++) {
            long base = random.nextLong(Contract.MAX_LIMIT_BYTES + 1) >> random.nextInt(60);
            int amps = random.nextInt(1, Contract.MAX_AMPS + 1);
            int percent = random.nextInt(1, Math.min(100 * amps, Contract.UNLIMITED_SKEW) + 100);
            Limit limit = Limit.of(base).dividedBy(amps).percent(percent).percent(Limit.ALMOST_PERCENT);
            BigInteger[] exact = BigInteger.valueOf(base)
                    .multiply(BigInteger.valueOf((long) percent * Limit.ALMOST_PERCENT))
                    .divideAndRemainder(BigInteger.valueOf(10_000L * amps));
            long bytes = exact[0].longValueExact();

            assertThat(limit.bytes()).isEqualTo(bytes);
            assertThat(limit.reachedBy(bytes - 1)).isFalse();
            assertThat(limit.reachedBy(bytes)).isEqualTo(exact[1].signum() == 0);
            assertThat(limit.exceededBy(bytes)).isFalse();
            assertThat(limit.exceededBy(bytes + 1)).isTrue();
        }
    }
}
