-- A point per rule that has baskets, the highest lift last so that it is drawn on top.
SELECT support, confidence, lift, 1 AS rules FROM $source WHERE support > 0 ORDER BY lift, support, confidence
