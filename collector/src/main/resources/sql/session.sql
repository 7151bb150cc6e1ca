-- Marks every request of the collector in the query log, and lets workload rules classify it.
SET QUERY_BAND = 'ApplicationName=AmpWatch;' FOR SESSION;
