-- Requests that failed for want of space in the last so many minutes. No SQL text is read.
-- It scans the whole log, so it runs only when a sample suggests an abort, and otherwise once an hour.
LOCKING ROW FOR ACCESS
SELECT UserName, SessionID, ErrorCode, ErrorText,
       CAST(CAST(COALESCE(FirstRespTime, StartTime) AS FORMAT 'YYYY-MM-DDBHH:MI:SS') AS CHAR(19)) AS FailedAt
FROM DBC.QryLogV
WHERE ErrorCode IN (2644, 2646)
  AND COALESCE(FirstRespTime, StartTime) > CURRENT_TIMESTAMP - CAST(CAST(? AS INTEGER) AS INTERVAL MINUTE(4))
ORDER BY COALESCE(FirstRespTime, StartTime);
