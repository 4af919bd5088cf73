-- Up to which member all are rare.
SELECT coalesce(min(id) FILTER (WHERE n > $most), max(id) + 1) - 1 AS last_rare FROM $members WHERE listed
