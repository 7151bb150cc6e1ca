package io.ampwatch.collector.teradata.doctor;

/**
 * One thing that {@code doctor} looked at.
 *
 * @param mend how to put it right; empty if it is well
 */
public record CheckResult(Outcome outcome, String subject, String finding, String mend) {
    public enum Outcome {
        OK,
        WARN,
        FAIL
    }

    public static CheckResult ok(String subject, String finding) {
        return new CheckResult(Outcome.OK, subject, finding, "");
    }

    public static CheckResult warn(String subject, String finding, String mend) {
        return new CheckResult(Outcome.WARN, subject, finding, mend);
    }

    public static CheckResult fail(String subject, String finding, String mend) {
        return new CheckResult(Outcome.FAIL, subject, finding, mend);
    }
}
