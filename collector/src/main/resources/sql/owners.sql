-- What makes remedies exact: who is a user, and whose perm each database draws on.
LOCKING ROW FOR ACCESS
SELECT DatabaseName, DBKind, OwnerName FROM DBC.DatabasesV;
