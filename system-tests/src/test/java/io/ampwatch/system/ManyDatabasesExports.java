package io.ampwatch.system;

/**
 * 500 databases whose long names differ only at the end: EDW_PROD_CUSTOMER_MART_001 to _300 on the system "prod", and
 * _301 to _500 on "standby". Each has 4 AMPs. The higher its number, the fuller it is, but none has an alert.
 */
final class ManyDatabasesExports {
    private ManyDatabasesExports() {}

    static void addTo(ConsoleFixture fixture) {
        fixture.add("prod", export(1, 300));
        fixture.add("standby", export(301, 500));
    }

    private static StringBuilder export(int first, int last) {
        StringBuilder rows = new StringBuilder("Vproc,DatabaseName,MaxPerm,CurrentPerm\n");
        for (int number = first; number <= last; number++) {
            for (int amp = 0; amp < 4; amp++) {
                rows.append("%d,EDW_PROD_CUSTOMER_MART_%03d,1e10,%de7%n".formatted(amp, number, 100 + number + amp));
            }
        }
        return rows;
    }
}
