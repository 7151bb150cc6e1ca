-- Each table's changes since Teradata last reset the counts, which it does on collecting. It needs USECOUNT logging.
LOCKING ROW FOR ACCESS
SELECT d.DatabaseName, t.TVMName AS TableName,
       u.SysInsertCnt, u.SysDeleteCnt, u.SysUpdateCnt, u.LastSysUDIResetTimeStamp, u.UserAccessCnt
FROM DBC.TVM t
JOIN DBC.Dbase d ON d.DatabaseId = t.DatabaseId
LEFT JOIN DBC.ObjectUsage u
       ON u.DatabaseId = t.DatabaseId AND u.ObjectId = t.TVMId
      AND u.FieldId IS NULL AND u.IndexNumber IS NULL AND u.UsageType = 'DML'
WHERE t.TableKind IN ('T', 'O');
