-- The maps that remedies may propose.
LOCKING ROW FOR ACCESS
SELECT MapName, MapKind, NumberOfAMPs FROM DBC.MapsV;
