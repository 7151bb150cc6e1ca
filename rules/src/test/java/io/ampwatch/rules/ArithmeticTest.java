package io.ampwatch.rules;

import static java.math.BigDecimal.ONE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.AlertState;
import io.ampwatch.schemas.avro.Cause;
import io.ampwatch.schemas.contract.Contract;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Assume;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** Compares the rules with the manual's formulas in exact decimals, a byte either side of every threshold. */
class ArithmeticTest {
    private static final BigDecimal NINETY_PERCENT = new BigDecimal("0.9");

    /** Figures for one AMP are held times the AMP count, so that nothing is ever divided. */
    record Exact(long limit, int amps, int skew, int soft) {
        BigDecimal n() {
            return BigDecimal.valueOf(amps);
        }

        BigDecimal globalSoft() {
            return BigDecimal.valueOf(limit);
        }

        BigDecimal globalHard() {
            return globalSoft().multiply(ONE.add(BigDecimal.valueOf(soft, 2)));
        }

        BigDecimal ampSoftTimesN() {
            return globalSoft().multiply(ONE.add(BigDecimal.valueOf(skew, 2)));
        }

        BigDecimal ampHardTimesN() {
            BigDecimal global = globalHard().multiply(n());
            BigDecimal own = globalSoft().multiply(ONE.add(BigDecimal.valueOf(skew + soft, 2)));
            return skew == 10_000 ? global : own.min(global);
        }

        List<BigDecimal> thresholds() {
            return List.of(
                    ampHardTimesN(),
                    ampHardTimesN().multiply(NINETY_PERCENT),
                    ampSoftTimesN(),
                    globalHard(),
                    globalHard().multiply(NINETY_PERCENT),
                    globalSoft());
        }

        List<String> reasons(BigDecimal hottestTimesN, BigDecimal total) {
            List<String> reasons = new ArrayList<>();
            judge(reasons, "amp", hottestTimesN, ampHardTimesN(), skew < 10_000 ? ampSoftTimesN() : null);
            judge(reasons, "global", total, globalHard(), globalSoft());
            BigDecimal almost = new BigDecimal("0.999");
            if (reasons.stream().noneMatch(reason -> reason.endsWith("-hard-limit"))
                    && (hottestTimesN.compareTo(ampHardTimesN().multiply(almost)) > 0
                            || total.compareTo(globalHard().multiply(almost)) > 0)) {
                reasons.add("no-room");
            }
            return reasons;
        }

        /** Five points under every threshold of the total. */
        boolean isClear(BigDecimal total) {
            return total.compareTo(globalHard().multiply(new BigDecimal("0.85"))) <= 0
                    && (soft == 0 || total.compareTo(globalSoft().multiply(new BigDecimal("0.95"))) <= 0);
        }

        private void judge(List<String> reasons, String scope, BigDecimal used, BigDecimal hard, BigDecimal softLimit) {
            if (used.compareTo(hard) >= 0) {
                reasons.add(scope + "-hard-limit");
            }
            if (used.compareTo(hard.multiply(NINETY_PERCENT)) >= 0) {
                reasons.add(scope + "-near-limit");
            }
            if (soft > 0 && softLimit != null && used.compareTo(softLimit) > 0) {
                reasons.add(scope + "-soft-limit");
            }
        }

        long perAmp(BigDecimal timesN) {
            return timesN.divide(n(), 0, RoundingMode.FLOOR).longValueExact();
        }
    }

    record Case(Exact exact, long[] used) {
        BigDecimal total() {
            return Arrays.stream(used).mapToObj(BigDecimal::valueOf).reduce(BigDecimal.ZERO, BigDecimal::add);
        }

        BigDecimal hottestTimesN() {
            return BigDecimal.valueOf(Arrays.stream(used).max().orElseThrow()).multiply(exact.n());
        }

        Timeline judged() {
            Timeline space = new Timeline(exact.limit(), exact.amps(), exact.skew(), exact.soft());
            space.at(0, used);
            return space;
        }
    }

    @Provide
    Arbitrary<Case> cases() {
        Arbitrary<Exact> spaces = Combinators.combine(
                        Arbitraries.of(1_000L, 1_000_000_000_000L, 50_000_000_000_000_000L, Contract.MAX_LIMIT_BYTES)
                                .flatMap(most -> Arbitraries.longs().between(most / 1000, most)),
                        Arbitraries.oneOf(Arbitraries.integers().between(1, 16_200), Arbitraries.of(3, 7, 16_200)),
                        Arbitraries.oneOf(Arbitraries.integers().between(0, 10_000), Arbitraries.of(0, 20, 10_000)),
                        Arbitraries.oneOf(Arbitraries.integers().between(0, 100), Arbitraries.just(0)))
                .as(Exact::new);
        return Combinators.combine(
                        spaces,
                        Arbitraries.integers().between(0, 5),
                        Arbitraries.integers().between(-1, 1),
                        Arbitraries.of(true, false))
                .as(ArithmeticTest::atThreshold)
                .edgeCases(edges -> edges.none());
    }

    /** Puts either one AMP, or the total of all, within a byte of a threshold. */
    private static Case atThreshold(Exact exact, int threshold, int offset, boolean spread) {
        BigDecimal line = exact.thresholds().get(threshold).min(BigDecimal.valueOf(Long.MAX_VALUE / 2));
        long[] used = new long[exact.amps()];
        if (spread) {
            long total = Math.max(0, line.longValue() + offset);
            Arrays.setAll(used, amp -> total / used.length + (amp < total % used.length ? 1 : 0));
        } else {
            used[used.length / 2] = Math.max(0, exact.perAmp(line) + offset);
        }
        Arrays.setAll(used, amp -> Math.min(used[amp], Contract.MAX_AMP_BYTES));
        return new Case(exact, used);
    }

    @Property(seed = "2", tries = 2000)
    void figuresAreExact(@ForAll("cases") Case sample) {
        Exact exact = sample.exact();
        BigDecimal tiedUp = sample.hottestTimesN();
        BigDecimal wasted = tiedUp.subtract(sample.total());
        double fill = Math.max(ratio(tiedUp, exact.ampHardTimesN()), ratio(sample.total(), exact.globalHard()));

        Timeline space = sample.judged();

        assertThat(space.status.getUsedBytes()).isEqualTo(sample.total().longValueExact());
        assertThat(space.status.getAmpQuotaBytes()).isEqualTo(exact.perAmp(exact.globalSoft()));
        assertThat(space.status.getAmpLimitBytes()).isEqualTo(exact.perAmp(exact.ampHardTimesN()));
        assertThat(space.status.getGlobalLimitBytes())
                .isEqualTo(exact.globalHard().toBigInteger().longValueExact());
        assertThat(space.status.getWastedBytes()).isEqualTo(wasted.longValueExact());
        assertThat(space.status.getFill()).isCloseTo(fill, within(1e-9));
        assertThat(space.status.getSkewFactor()).isCloseTo(100 * ratio(wasted, tiedUp), within(1e-9));
    }

    @Property(seed = "3", tries = 2000)
    void reasonsAndCauseAreExact(@ForAll("cases") Case sample) {
        List<String> reasons = sample.exact().reasons(sample.hottestTimesN(), sample.total());
        boolean quietIfEven = sample.exact().isClear(sample.total());

        List<Alert> alerts = sample.judged().of("space-limit");

        assertThat(alerts).hasSize(reasons.isEmpty() ? 0 : 1).allSatisfy(alert -> {
            assertThat(alert.getReasons()).containsExactlyInAnyOrderElementsOf(reasons);
            assertThat(alert.getCause()).isEqualTo(quietIfEven ? Cause.SKEW : Cause.FULL);
        });
    }

    @Property(seed = "4")
    void theRemedysChangeResolvesTheAlertAtOnce(@ForAll("cases") Case sample) {
        Timeline space = sample.judged();
        Assume.that(!space.of("space-limit").isEmpty());
        RemedyTest.apply(space.of("space-limit").get(0), space);
        Assume.that(space.settings.getLimitBytes() <= Contract.MAX_LIMIT_BYTES);
        space.at(1, sample.used());

        assertThat(space.of("space-limit"))
                .extracting(Alert::getState)
                .containsExactly(AlertState.FIRING, AlertState.RESOLVED);
    }

    private static double ratio(BigDecimal part, BigDecimal whole) {
        return whole.signum() == 0
                ? 0
                : part.divide(whole, MathContext.DECIMAL128).doubleValue();
    }
}
