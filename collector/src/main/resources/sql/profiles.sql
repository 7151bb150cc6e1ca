-- Each user's profile. The view UsersV will not do, since it lists only the users that the caller may modify.
LOCKING ROW FOR ACCESS
SELECT DatabaseName, ProfileName FROM DBC.Dbase;
