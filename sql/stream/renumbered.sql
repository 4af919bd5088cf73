-- A batch's baskets have no ids of their own, so they are numbered on from those of the earlier batches.
CASE WHEN tid IS NOT NULL THEN $earlier + dense_rank() OVER (ORDER BY tid) END
