-- Each table's size, summed up on the server, once for each column of its primary index.
-- HottestKey holds the hottest AMP's number in its lowest 15 bits, counted down from 32767.
LOCKING ROW FOR ACCESS
SELECT s.DatabaseName, s.TableName, s.Amps, s.TotalPerm, s.SmallestAmpPerm, s.HottestAmpPerm, s.HottestKey,
       tbl.MapName, mp.MapKind, tbl.ColocationName, -- 16.10 and later
       tbl.TableKind, i.ColumnName
FROM (SELECT DatabaseName, TableName, COUNT(*) AS Amps, SUM(CurrentPerm) AS TotalPerm,
             MIN(CurrentPerm) AS SmallestAmpPerm, MAX(CurrentPerm) AS HottestAmpPerm,
             MAX(CAST(CurrentPerm AS DECIMAL(38)) * 32768 + 32767 - Vproc) AS HottestKey
      FROM DBC.TableSizeV GROUP BY DatabaseName, TableName) s
JOIN DBC.TablesV tbl ON tbl.DatabaseName = s.DatabaseName AND tbl.TableName = s.TableName
LEFT JOIN DBC.MapsV mp ON mp.MapName = tbl.MapName -- 16.10 and later
LEFT JOIN DBC.IndicesV i
       ON i.DatabaseName = s.DatabaseName AND i.TableName = s.TableName AND i.IndexNumber = 1
WHERE tbl.TableKind IN ('T', 'O', 'I')
ORDER BY s.DatabaseName, s.TableName, i.ColumnPosition;
