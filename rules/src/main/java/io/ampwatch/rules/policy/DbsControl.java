package io.ampwatch.rules.policy;

/**
 * The settings of one system that no SQL is known to read.
 *
 * @param softLimitPercent GlobalSpaceSoftLimitPercent
 * @param samplesAllAmps whether RandomAmpSampling is A
 */
public record DbsControl(int softLimitPercent, boolean samplesAllAmps) {
    public static final DbsControl DEFAULTS = new DbsControl(0, false);
}
