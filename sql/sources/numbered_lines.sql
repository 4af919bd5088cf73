-- Each line is a basket, known by its number.
SELECT row_number() OVER () AS tid, line FROM $lines
