-- What makes remedies exact: who is a user, with which profile, and whose perm each database draws on.
LOCKING ROW FOR ACCESS
SELECT d.DatabaseName, d.DBKind, d.OwnerName, u.ProfileName
FROM DBC.DatabasesV d
LEFT JOIN DBC.UsersV u ON u.UserName = d.DatabaseName;
