-- For doctor: whether the AMPs' MaxPerm adds up to each database's limit, and how far any AMP is above its own.
LOCKING ROW FOR ACCESS
SELECT s.DatabaseName, d.PermSpace, COUNT(*) AS Amps, SUM(s.MaxPerm) AS SummedPerm,
       MAX(s.PermSkew) AS PermSkew, -- 16.10 and later
       MAX(s.CurrentPerm) AS HottestAmpPerm
FROM DBC.DiskSpaceV s
JOIN DBC.DatabasesV d ON d.DatabaseName = s.DatabaseName
WHERE d.PermSpace > 0
GROUP BY s.DatabaseName, d.PermSpace;
