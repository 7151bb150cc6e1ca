-- Requests that failed for want of space in the last so many minutes. No SQL text is read.
LOCKING ROW FOR ACCESS
SELECT UserName, SessionID, ErrorCode, ErrorText, COALESCE(FirstRespTime, StartTime) AS FailedAt
FROM DBC.QryLogV
WHERE ErrorCode IN (2644, 2646)
  AND COALESCE(FirstRespTime, StartTime) > CURRENT_TIMESTAMP - CAST(? AS INTEGER) * INTERVAL '1' MINUTE
ORDER BY FailedAt;
