-- The vertical layout: a row per item and basket that holds it.
SELECT DISTINCT $by, item, tid FROM $lines WHERE tid IS NOT NULL AND item IS NOT NULL
