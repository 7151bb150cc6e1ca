-- A user for the collector, who can read the dictionary and change nothing. Give it a password of your own, one
-- that does not expire unnoticed. Its spool holds the sums over DBC.TableSizeV.
CREATE USER ampwatch FROM DBC AS PERM = 0, SPOOL = 50000000000, PASSWORD = <password>;

-- Space. This is all that paging needs.
GRANT SELECT ON DBC.DiskSpaceV TO ampwatch;

-- Exact remedies.
GRANT SELECT ON DBC.DatabasesV TO ampwatch;

-- Profiles, for exact remedies, and names, for change counters. This table holds password hashes too, so grant just
-- the three columns that are read.
GRANT SELECT (DatabaseId, DatabaseName, ProfileName) ON DBC.Dbase TO ampwatch;

-- Sessions. MONSESSION lets it look, and never abort.
GRANT EXECUTE FUNCTION ON SYSLIB.MonitorSession TO ampwatch;
GRANT MONSESSION TO ampwatch;

-- Errors. This view holds the start of every logged query's text. To keep that closed, copy it without.
GRANT SELECT ON DBC.QryLogV TO ampwatch;

-- Tables and maps. Releases before 16.10 have no DBC.MapsV.
GRANT SELECT ON DBC.TableSizeV TO ampwatch;
GRANT SELECT ON DBC.TablesV TO ampwatch;
GRANT SELECT ON DBC.IndicesV TO ampwatch;
GRANT SELECT ON DBC.MapsV TO ampwatch;

-- Statistics.
GRANT SELECT ON DBC.StatsV TO ampwatch;

-- Change counters.
GRANT SELECT ON DBC.ObjectUsage TO ampwatch;
GRANT SELECT (DatabaseId, TVMId, TVMName, TableKind) ON DBC.TVM TO ampwatch;

-- Row estimates need some right on each table. SHOW gives no access to rows. Repeat it for each database.
-- GRANT SHOW ON <database> TO ampwatch;
