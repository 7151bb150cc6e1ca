-- One row per database, to find those whose figures have changed. Fingerprint is the sum of that in space.sql.
LOCKING ROW FOR ACCESS
SELECT DatabaseName, COUNT(*) AS Amps,
       SUM(CAST(MaxPerm AS DECIMAL(38)) + CurrentPerm) AS LimitAndUse,
       MIN(MaxPerm - CurrentPerm) AS LeastFreePerm,
       SUM(CAST(Vproc + 1 AS DECIMAL(38)) * (
           CAST(MaxPerm AS DECIMAL(38)) * 1009 + CAST(CurrentPerm AS DECIMAL(38)) * 20011 + CAST(PeakPerm AS DECIMAL(38)) * 300007
           + CAST(MaxSpool AS DECIMAL(38)) * 4001 + CAST(CurrentSpool AS DECIMAL(38)) * 50021 + CAST(PeakSpool AS DECIMAL(38)) * 600011
           + CAST(MaxTemp AS DECIMAL(38)) * 7001 + CAST(CurrentTemp AS DECIMAL(38)) * 80021 + CAST(PeakTemp AS DECIMAL(38)) * 900001
           + CAST(COALESCE(MaxProfileSpool, 0) AS DECIMAL(38)) * 101 + CAST(COALESCE(MaxProfileTemp, 0) AS DECIMAL(38)) * 211
           + COALESCE(PermSkew, 0) + COALESCE(SpoolSkew, 0) * 10007 + COALESCE(TempSkew, 0) * 100003 -- 16.10 and later
       )) AS Fingerprint
FROM DBC.DiskSpaceV
WHERE DatabaseName IN (?) -- the watch list, or else left out
GROUP BY DatabaseName;
