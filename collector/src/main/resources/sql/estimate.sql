-- The optimizer's present estimate of one table's rows. Only the row named * is used.
HELP CURRENT STATISTICS ON <table>;
