-- A level's live itemsets, the candidates they form, and the masks they read.
SELECT count(*) AS nodes, CAST(coalesce(sum(bit_count(later)), 0) AS BIGINT) AS candidates,
       CAST(coalesce(sum(least(reach, (CAST(1 AS BIGINT) << least(bit_count(later), 40)) - 1)), 0) AS BIGINT) AS reach
FROM $level WHERE live
