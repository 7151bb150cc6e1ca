package io.ampwatch.system;

/**
 * Tables on 4 AMPs, none of which has statistics. On "prod", DW.EVENTS lies beside 260 larger DW.EVENTS_nnn, and of two
 * skewed tables the smaller wastes more. On "standby", enough are skewed for sampling all AMPs to pay.
 */
final class TablesExports {
    private static final String HEADER = "Vproc,DatabaseName,TableName,CurrentPerm,RowCount,LastCollectTimeStamp\n";

    private TablesExports() {}

    static void addTo(ConsoleFixture fixture) {
        StringBuilder prod = new StringBuilder(HEADER)
                .append(table("SALES", "ORDERS", 400_000, 200_000))
                .append(table("PRE_SALES", "LEADS", 260_000, 10_000))
                .append(table("DW", "EVENTS", 5, 5));
        for (int number = 1; number <= 260; number++) {
            prod.append(table("DW", "EVENTS_%03d".formatted(number), 10 + number / 2, 10 + number / 2));
        }
        fixture.add("prod", prod.append(table("SALES", "RETURNS", 500_000, 500_000)));
        StringBuilder standby = new StringBuilder(HEADER);
        for (int number = 1; number <= 6; number++) {
            standby.append(table("EDW_PROD_CUSTOMER_MART_417", "CUSTOMER_ADDRESS_DAILY_SNAPSHOT_" + number, 900, 10));
        }
        fixture.add("standby", standby);
    }

    private static String table(String database, String name, int firstAmpMb, int otherAmpsMb) {
        StringBuilder rows = new StringBuilder();
        for (int amp = 0; amp < 4; amp++) {
            rows.append("%d,%s,%s,%de6,?,?%n".formatted(amp, database, name, amp == 0 ? firstAmpMb : otherAmpsMb));
        }
        return rows.toString();
    }
}
