-- Who is logged on, and with how much spool. It reads Teradata's monitor, and no table.
SELECT UserName, HostId, SessionNo,
       ProxyUserName, -- where the release has it
       ReqHotAmpSpool, ReqHotAmpSpoolId, -- 16.00 and later
       ReqSpool
FROM TABLE (SYSLIB.MonitorSession(-1, '*', 0)) AS s;
