-- The items of all sets, end to end. One flat column reaches Python far faster than lists do.
SELECT unnest(items) AS item FROM $sets
