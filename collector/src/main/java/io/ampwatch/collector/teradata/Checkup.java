package io.ampwatch.collector.teradata;

/**
 * One thing that {@code doctor} looked at.
 *
 * @param mend how to put it right; empty if it is well
 */
public record Checkup(Outcome outcome, String subject, String finding, String mend) {
    public enum Outcome {
        OK,
        WARN,
        FAIL
    }

    public static Checkup ok(String subject, String finding) {
        return new Checkup(Outcome.OK, subject, finding, "");
    }

    public static Checkup warn(String subject, String finding, String mend) {
        return new Checkup(Outcome.WARN, subject, finding, mend);
    }

    public static Checkup fail(String subject, String finding, String mend) {
        return new Checkup(Outcome.FAIL, subject, finding, mend);
    }
}
