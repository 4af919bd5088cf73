-- Each basket with a number.
SELECT row_number() OVER () - 1 AS t, ranks FROM $horizontal
