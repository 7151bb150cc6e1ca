-- For doctor: the time zone in which this session sees times that name none.
SELECT EXTRACT(TIMEZONE_HOUR FROM CURRENT_TIMESTAMP) AS OffsetHours,
       EXTRACT(TIMEZONE_MINUTE FROM CURRENT_TIMESTAMP) AS OffsetMinutes;
