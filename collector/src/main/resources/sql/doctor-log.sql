-- For doctor: whether queries are logged at all.
LOCKING ROW FOR ACCESS
SELECT TOP 1 SessionID FROM DBC.QryLogV WHERE StartTime > CURRENT_TIMESTAMP - INTERVAL '1' DAY;
