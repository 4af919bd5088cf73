-- Group 0 as a row. Spark would fold a constant into each window, and then warn that it has no partition.
SELECT /*+ COALESCE(1) */ grp FROM VALUES (0) AS one(grp)
