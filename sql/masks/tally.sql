-- A level by the number of perfect extensions: its rows, the candidates they form, and the masks they read.
SELECT bit_count(perfect) AS perfect, count(*) AS nodes, CAST(sum(bit_count(later)) AS BIGINT) AS candidates,
       CAST(sum(least(reach, (CAST(1 AS BIGINT) << least(bit_count(later), 40)) - 1)) AS BIGINT) AS reach
FROM $level GROUP BY bit_count(perfect)
