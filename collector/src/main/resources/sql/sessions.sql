-- Who is logged on, and with how much spool. It reads Teradata's monitor, and no table.
SELECT UserName, HostId, SessionNo, ReqSpool, ReqHotAmpSpool, ReqHotAmpSpoolId
FROM TABLE (SYSLIB.MonitorSession(-1, '*', 0)) AS s;
