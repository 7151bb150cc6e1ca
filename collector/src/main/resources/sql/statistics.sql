-- When each statistic was collected, and on how many rows. No histogram, and so no table's data, is read.
LOCKING ROW FOR ACCESS
SELECT DatabaseName, TableName, StatsId, ColumnName, ValidStats, SampleSizePct, RowCount,
       CAST(CAST(LastCollectTimeStamp AS FORMAT 'YYYY-MM-DDBHH:MI:SS') AS CHAR(19)) AS LastCollected
FROM DBC.StatsV
WHERE LastCollectTimeStamp IS NOT NULL
ORDER BY DatabaseName, TableName, StatsId;
