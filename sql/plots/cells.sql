-- Rules merged on a grid of log support and confidence: a point per cell, with its highest lift.
SELECT avg(support) AS support, avg(confidence) AS confidence, max(lift) AS lift, count(*) AS rules
FROM $source
CROSS JOIN (
  SELECT greatest(ln(max(support) / min(support)), 1e-9) / $across AS width,
         greatest(max(confidence) - min(confidence), 1e-9) / $down AS height
  FROM $source WHERE support > 0
) AS cell
WHERE support > 0
GROUP BY floor(ln(support) / cell.width), floor(confidence / cell.height)
ORDER BY 3, 1, 2
