-- PostgreSQL locks a row more strongly to change a column that has a unique index. So a take-over, which draws a new
-- epoch, conflicts with a transaction that holds the fence, while a renewal does not.
CREATE UNIQUE INDEX lease_by_epoch ON lease_lock (epoch);
