package io.ampwatch.collector.simulator;

/** The simulated system refused a statement, which then changed nothing. */
public final class StatementRefused extends RuntimeException {
    private static final long serialVersionUID = 1;

    public enum Reason {
        SYNTAX,
        NO_SUCH_NAME,
        /** MODIFY DATABASE names a user, or MODIFY USER a database. */
        WRONG_KIND,
        /** Teradata's error 3541. */
        OWNER_LACKS_PERM,
        BELOW_CURRENT_PERM,
        /** Spool or temp would be above that of the owner, or of the profile's creator. */
        ABOVE_OWNER
    }

    private final Reason reason;

    StatementRefused(Reason reason, String statement) {
        super(reason + ": " + statement);
        this.reason = reason;
    }

    public Reason reason() {
        return reason;
    }
}
